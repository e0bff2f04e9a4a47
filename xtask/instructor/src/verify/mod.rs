//! Checks that a track is sound: its solutions pass, its stubs fail, and its tests tell right
//! answers from wrong. Stubs are derived from `solutions/`, so work in `exercises/` has no effect.

mod blank;
mod editions;
mod findings;
mod runs;
mod shape;
mod stamp;
mod style;
mod variants;

use anyhow::{Result, ensure};

use crate::editions::Edition;
use crate::formats::counted;
use findings::{Findings, Problem};
pub use stamp::{digest, is_verified, note_verified};
use xtask::course::{Kit, Step, Target, Track, Variants};
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::report::show;

/// Verifies `target`, prints the findings, and returns whether it passes.
pub fn is_accepted(kit: &Kit, target: Target) -> Result<bool> {
    Ok(verify(kit, target)?.accepts(target.track()))
}

/// Fails unless `track` is sound. Skips the slow checks if it is unchanged since it was last
/// verified.
pub fn ensure_sound(kit: &Kit, track: &Track) -> Result<()> {
    if is_verified(kit, track) && shape::of_course(kit, track).is_empty() {
        return Ok(());
    }
    let name = &track.name;
    eprintln!("Verifying {name}. This is done once after each change to it.");
    ensure!(
        verify(kit, Target::Track(track))?.faults.is_empty(),
        "{name} is not sound, so nothing was written. Mend what is listed above. \
         `cargo xtask verify {name}` tries again."
    );
    Ok(())
}

/// Examines `target` and prints the findings. A whole track that is sound gets a stamp.
fn verify(kit: &Kit, target: Target) -> Result<Findings> {
    // Hash first, so that an edit made during the checks does not count as verified.
    let digest = digest(kit, target.track());
    let mut findings = Findings::default();
    let tally = examine_editions(kit, target, &mut findings)?;
    show(findings.page(target, &tally))?;
    match (target, findings.faults.is_empty()) {
        (Target::Track(track), true) => note_verified(kit, track, &digest?)?,
        (Target::Step(..), true) => {}
        (_, false) => stamp::forget(kit, target.track()),
    }
    Ok(findings)
}

/// Examines each edition up to the first with a fault, which the others would only repeat. Returns
/// the tally of what was tried.
fn examine_editions(kit: &Kit, target: Target, findings: &mut Findings) -> Result<String> {
    let (mut sound, mut tried) = (Vec::new(), String::new());
    for edition in Edition::each(kit, target.track(), None)? {
        let edition = edition?;
        let its_target = Target::resolve(&edition.kit.tracks, &target.id().to_string())?;
        let mut found = Findings::default();
        let variants = load_variants(&edition.kit, its_target, &mut found);
        examine(&edition.kit, its_target, &variants, &mut found)?;
        if sound.is_empty() {
            (findings.style, tried) = (found.style, tally(target, &variants));
        }
        if !found.faults.is_empty() {
            let start = edition
                .name
                .map_or(String::new(), |name| format!("in edition {name}, "));
            findings
                .faults
                .extend(found.faults.iter().map(|fault| format!("{start}{fault}")));
            findings.not_tried = found.not_tried;
            return Ok(tried);
        }
        sound.push(edition);
    }
    if let (Target::Track(track), 2..) = (target, sound.len()) {
        editions::examine(kit, track, &sound, findings)?;
        tried += &format!("; in each of {} editions", sound.len());
    }
    Ok(tried)
}

/// Makes every check, except those that could only repeat a fault that is already found.
fn examine(kit: &Kit, target: Target, all: &[Variants], findings: &mut Findings) -> Result<()> {
    let track = target.track();
    findings.faults.extend(shape::of_course(kit, track));
    findings.style.extend(style::problems(kit, target, all));

    let unusable = shape::unusable_code(kit, track);
    if !unusable.is_empty() {
        findings.faults.extend(unusable);
        findings.not_tried = Some("no test was run");
        return Ok(());
    }
    let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
    findings.faults.extend(shape::of_code(&files)?);

    let has_tests = |step: &&Step| files.tests.contains_key(&step.tests());
    let mut working: Vec<&Step> = target.steps().iter().filter(has_tests).collect();
    if let Target::Track(_) = target {
        let runs = runs::run(kit, &files, &working)?;
        findings.faults.extend(runs.problems);
        working = runs.working;
    }
    if working.len() < target.steps().len() {
        findings.not_tried = Some("the steps that do not work were not tried any further");
    }
    findings
        .faults
        .extend(blank::problems(kit, &files, &working)?);
    variants::examine(kit, &files, all, &working, findings)
}

/// The variants (sample right and wrong answers) of each step. A step whose variants cannot be read
/// gets none, and a fault.
fn load_variants(kit: &Kit, target: Target, findings: &mut Findings) -> Vec<Variants> {
    let load = |step| {
        Variants::load(kit, step).unwrap_or_else(|error| {
            findings.faults.push(format!("{error:#}"));
            Variants::default()
        })
    };
    target.track().steps.iter().map(load).collect()
}

fn tally(target: Target, all: &[Variants]) -> String {
    let (mut questions, mut wrong, mut right) = (0, 0, 0);
    for step in target.steps() {
        questions += step.questions.len();
        wrong += all[step.number.index()].wrong.len();
        right += all[step.number.index()].right.len();
    }
    let variants = if wrong + right == 0 {
        "no variants".to_string()
    } else {
        format!("{wrong} wrong answers fail, {right} right ones pass")
    };
    let Target::Track(track) = target else {
        return variants;
    };
    format!(
        "{}, {}, {}; {variants}",
        counted(track.steps.len(), "step"),
        counted(questions, "question"),
        counted(track.required_points(), "point"),
    )
}
