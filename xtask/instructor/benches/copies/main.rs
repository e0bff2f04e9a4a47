//! Counts the independent answers that are flagged, and the planted copies that are. Then it times
//! the search on two sizes of class. It compiles no answer.
//!
//! `cargo bench -p instructor --bench copies --profile dev [-- STUDENTS]`

mod disguise;

use std::cmp::Ordering;
use std::env;
use std::time::Instant;

use anyhow::{Context, Result};
use disguise::Disguise;
use instructor::copies::{Answers, Match, Source, Sources, Work};
use instructor::rubric::Rubric;
use xtask::course::{Kit, Target, Track, Variants};
use xtask::verdict::Status;

/// The text of the first steps of a track.
type Steps = Vec<String>;

const INDEPENDENT: &str = "xtask/instructor/tests/independent";

fn main() -> Result<()> {
    let kit = Kit::find()?;
    println!("Independent answers");
    let mut classes = Vec::new();
    for track in kit.tracks.iter().filter(|track| track.has_house_style) {
        let class = independent(&kit, track)?;
        println!("  {}: {}", track.name, false_flags(&kit, track, &class)?);
        classes.push((track, class));
    }
    println!("Planted copies that are flagged, with the right source");
    for disguise in Disguise::ALL {
        let mut found = Vec::new();
        for (track, class) in &classes {
            found.push((&track.name, planted(&kit, track, class, disguise)?));
        }
        let all = found.iter().flat_map(|(_, found)| found);
        let caught = all.clone().filter(|&&is_caught| is_caught).count();
        println!("  {disguise:?}: {caught} of {}", all.count());
        for (name, found) in found.iter().filter(|(_, found)| found.contains(&false)) {
            let missed = found.iter().filter(|&&is_caught| !is_caught).count();
            println!("    missed in {name}: {missed}");
        }
    }
    let mut found = Vec::new();
    for (track, class) in &classes {
        found.extend(with_one_solution(&kit, track, class)?);
    }
    let caught = found.iter().filter(|&&is_caught| is_caught).count();
    println!(
        "  One step, in work of one's own: {caught} of {}",
        found.len()
    );
    let count = env::args().find_map(|argument| argument.parse().ok());
    time(&kit, count.unwrap_or(1000))
}

/// The kit's other right answers, as the work of one student, and those written from the stubs.
fn independent(kit: &Kit, track: &Track) -> Result<Vec<Steps>> {
    let mut variants = Vec::new();
    for step in &track.steps {
        let first = Variants::load(kit, step)?.right.into_iter().next();
        variants.push(first.context("a step has no other right answer")?.text);
    }
    let mut class = vec![variants];
    for author in ["plain", "middling", "tidy"] {
        let paths = track.steps.iter();
        let paths =
            paths.map(|step| format!("{INDEPENDENT}/{}/{author}/{}.rs", track.name, step.module()));
        let work: Steps = paths.map_while(|path| kit.read(&path).ok()).collect();
        class.extend((!work.is_empty()).then_some(work));
    }
    Ok(class)
}

/// How many of `class` are flagged, when they have finished and when they stop at an earlier step.
fn false_flags(kit: &Kit, track: &Track, class: &[Steps]) -> Result<String> {
    let (mut finished, mut unfinished) = ([0, 0], [0, 0]);
    for count in 1..=track.steps.len() {
        let cut = Vec::from_iter(
            class
                .iter()
                .map(|work| work[..count.min(work.len())].to_vec()),
        );
        for (work, flags) in class.iter().zip(flags(kit, track, &cut)?) {
            let [flagged, all] = match count.cmp(&work.len()) {
                Ordering::Less => &mut unfinished,
                Ordering::Equal => &mut finished,
                Ordering::Greater => continue,
            };
            *flagged += usize::from(!flags.is_empty());
            *all += 1;
        }
    }
    let [finished, unfinished] =
        [finished, unfinished].map(|[flagged, all]| format!("{flagged} of {all}"));
    Ok(format!(
        "{finished} flagged, and {unfinished} when cut short"
    ))
}

/// Gives each student in turn the longest solution among their steps, and says whether it is found.
fn with_one_solution(kit: &Kit, track: &Track, class: &[Steps]) -> Result<Vec<bool>> {
    let steps = sources(kit, track)?.0;
    let length = |&step: &usize| {
        steps[step].solutions[0]
            .text
            .len()
            .saturating_sub(steps[step].stub.len())
    };
    let is_found = |work: &Steps| {
        let (mut work, step) = (
            work.clone(),
            (0..work.len()).max_by_key(length).unwrap_or(0),
        );
        work[step].clone_from(&steps[step].solutions[0].text);
        Ok(!flags(kit, track, &[work])?[0].is_empty())
    };
    class.iter().map(is_found).collect()
}

/// Adds to `class` a copy of today's solutions, of the first release's, and of each student's work.
/// Says for each copy whether it is found.
fn planted(kit: &Kit, track: &Track, class: &[Steps], disguise: Disguise) -> Result<Vec<bool>> {
    let steps = sources(kit, track)?.0;
    let solutions = [0, 1].map(|edition| {
        let texts = steps.iter().map_while(|step| step.solutions.get(edition));
        (
            Source::Solutions,
            Steps::from_iter(texts.map(|solution| solution.text.clone())),
        )
    });
    let students = class.iter().cloned().enumerate();
    let students = students.map(|(at, work)| (Source::Submission(at), work));
    // A track that the first release lacked has no earlier solutions.
    let solutions = solutions.into_iter().filter(|(_, work)| !work.is_empty());
    let originals = Vec::from_iter(solutions.chain(students));
    let copies = originals.iter().map(|(_, work)| disguise.copy(work));
    let whole = Vec::from_iter(class.iter().cloned().chain(copies));
    let flags = flags(kit, track, &whole)?;
    let pairs = flags[class.len()..].iter().zip(&originals);
    Ok(pairs
        .map(|(flags, (source, _))| flags.iter().any(|found| found.source == *source))
        .collect())
}

/// The worst case for a search pair by pair: everyone has the same code.
fn time(kit: &Kit, count: usize) -> Result<()> {
    let track = Target::resolve(&kit.tracks, "ants")?.track();
    let work = independent(kit, track)?.swap_remove(0);
    let mut seconds = Vec::new();
    for count in [count / 10, count] {
        let class = vec![work.clone(); count];
        let start = Instant::now();
        let answers = read(kit, track, &class)?;
        let reading = start.elapsed().as_secs_f64();
        answers.compare(&Vec::from_iter(0..count), &vec![Vec::new(); count]);
        let whole = start.elapsed().as_secs_f64();
        println!(
            "{count} submissions: {whole:.2} s, of which {:.2} s to compare",
            whole - reading
        );
        seconds.push(whole);
    }
    println!(
        "Ten times the class takes {:.1} times as long",
        seconds[1] / seconds[0]
    );
    Ok(())
}

/// The flags in a class whose students all work alone.
fn flags(kit: &Kit, track: &Track, class: &[Steps]) -> Result<Vec<Vec<Match>>> {
    let teams = Vec::from_iter(0..class.len());
    Ok(read(kit, track, class)?
        .compare(&teams, &vec![Vec::new(); teams.len()])
        .flags)
}

fn sources(kit: &Kit, track: &Track) -> Result<Sources> {
    let mut rubric = Rubric::load(track, None)?.0;
    rubric.solutions_given = Some(Vec::new());
    Sources::load(kit, &rubric)?.context("the kit has its own track")
}

fn read(kit: &Kit, track: &Track, class: &[Steps]) -> Result<Answers> {
    let class = class.iter().map(|work| {
        Work(
            work.iter()
                .map(|text| Some((&**text, Status::Passed)))
                .collect(),
        )
    });
    Answers::read(
        sources(kit, track)?,
        &Vec::from_iter(class),
        Vec::new(),
        None,
    )
}
