//! Times every command that ends by itself or prints an address: the first time, again, and on ten
//! times the input.
//!
//! `cargo bench -p instructor --bench waits --profile dev [-- COMMIT]`
//!
//! It needs Linux and git, and works in a clone of the last commit. With `COMMIT`, it also compares
//! the first `--web` and a regrade with that commit's.

#[path = "class/generate.rs"]
#[expect(dead_code, reason = "only the class benchmark reads the faults")]
mod generate;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xtask::course::{Kit, Target, Track, Variants};

/// The submissions that differ. A larger class repeats them, so that it takes no longer to judge.
/// None of the first 17 loops, which would be judged again in every run.
const DISTINCT: usize = 12;
/// What `play --web` prints once the game is built.
const GAME_IS_READY: &str = "in this game";

const OF_STUDENTS: [&str; 9] = [
    "check",
    "check bodyguard_ant --test it_takes_the_stings",
    "list",
    "hint bodyguard_ant",
    "advice ants",
    "play ants --script script.txt --json",
    "submit",
    "update ../update.zip",
    "reset bodyguard_ant",
];

/// A kit or a hand-out.
struct Place(PathBuf);

fn main() -> Result<()> {
    let (source, folder) = (Kit::find()?, TempDir::new()?);
    let (here, track) = (
        folder.path(),
        Target::resolve(&source.tracks, "ants")?.track(),
    );
    let students = generate::class(&source, track, DISTINCT, &here.join("12.zip"))?;
    for count in [100, 120, 1000, 1200] {
        let class = students.iter().cycle().take(count);
        generate::download(track, class, &here.join(format!("{count}.zip")))?;
    }

    let kit = Place::clone_of(&source, "HEAD", here.join("kit"))?;
    show("the first command of all", [kit.time("--version")?]);
    show(
        "the first command of an instructor",
        [kit.time("grade --help")?],
    );
    let handout = kit.handout(&source, track, here.join("handout"))?;
    let web = handout.until("play ants --web --no-open", GAME_IS_READY)?;
    show(
        "play --web",
        [
            web,
            handout.until("play ants --web --no-open", GAME_IS_READY)?,
        ],
    );
    kit.time("dist ants --update --out ../update.zip")?;
    for times in [1, 10] {
        println!("\nA hand-out, with files {times} times their usual length");
        of_students(&handout, &source, track, times)?;
    }
    of_authors(&kit)?;
    for count in [120, 1200] {
        println!("\n{count} students, of whom {DISTINCT} are judged");
        of_instructors(&kit, count)?;
    }

    if let Some(commit) = env::args().skip(1).find(|word| word != "--bench") {
        println!("\nAgainst {commit}");
        let earlier = Place::clone_of(&source, &commit, here.join("earlier"))?;
        let handout = earlier.handout(&source, track, here.join("earlier-handout"))?;
        let their_web = handout.until("play ants --web --no-open", GAME_IS_READY)?;
        compare("the first --web", [web, their_web]);
        for count in [100, 1000] {
            let grade = format!("grade ../{count}.zip --track ants --out out-{count}");
            let mut times = [[Duration::ZERO; 4]; 2];
            for round in 0..4 {
                for (place, times) in [&kit, &earlier].iter().zip(&mut times) {
                    times[round] = place.time(&grade)?;
                }
            }
            let medians = times.map(|[_, again @ ..]| median(again));
            compare(&format!("an unchanged regrade of {count}"), medians);
        }
    }
    Ok(())
}

fn of_students(handout: &Place, source: &Kit, track: &Track, times: usize) -> Result<()> {
    handout.solve(source, track, times)?;
    fs::write(handout.0.join("AUTHORS"), "Ada Lovelace, alovelace\n")?;
    let moves = (0..20 * times).map(|turn| format!("{turn} deploy harvester 0 {}\n", turn % 8));
    fs::write(handout.0.join("script.txt"), String::from_iter(moves))?;
    OF_STUDENTS
        .iter()
        .try_for_each(|command| handout.row(command, command))
}

fn of_authors(kit: &Place) -> Result<()> {
    println!("\nThe kit");
    let commands = [
        "dist ants --out ../ants.zip",
        "dist --out ../all.zip",
        "dist ants --lang fr --out ../french.zip",
        "solution ants/wall_ant --reveal",
        "play field --solutions --csv --steps 100",
        "play field --solutions --csv --steps 1000",
        "stubs",
        "translate fr",
        "book --build",
        "verify sorting",
        "verify ants",
    ];
    commands
        .iter()
        .try_for_each(|command| kit.row(command, command))?;
    show("new track", [kit.time("new track exam")?]);
    show("course init", [kit.time("course init")?]);
    kit.row("course dist", "course dist lab1")
}

fn of_instructors(kit: &Place, count: usize) -> Result<()> {
    fs::remove_dir_all(kit.0.join("target/menagerie/results"))?;
    let grade = format!("grade ../{count}.zip --track ants");
    kit.row("grade", &format!("{grade} --out {count}"))?;
    let review = || kit.until(&format!("review {count} --no-open"), "Open http");
    show("review, to its address", [review()?, review()?]);
    for shard in 1..=2 {
        kit.time(&format!("{grade} --shard {shard}/2 --out {count}-{shard}"))?;
    }
    kit.row(
        "merge",
        &format!("merge {count}-1 {count}-2 --out {count}-merged"),
    )?;

    let course = format!("--course course-{count}");
    let plan = "format = 1\n[[assignment]]\nname = 'ants'\ntrack = 'ants'\nweight = 1\n";
    fs::create_dir(kit.0.join(format!("course-{count}")))?;
    fs::write(kit.0.join(format!("course-{count}/course.toml")), plan)?;
    kit.row(
        "course grade",
        &format!("course grade {course} ants ../{count}.zip"),
    )?;
    kit.row("course status", &format!("course status {course}"))?;
    kit.row("course marks", &format!("course marks {course}"))
}

impl Place {
    fn clone_of(source: &Kit, commit: &str, root: PathBuf) -> Result<Self> {
        let git = |folder: &Path, words: &[&str]| {
            let status = Command::new("git")
                .args(words)
                .current_dir(folder)
                .status()?;
            ensure!(status.success(), "git {words:?} failed");
            Ok(())
        };
        git(
            &source.root,
            &["clone", "--quiet", ".", &root.to_string_lossy()],
        )?;
        git(&root, &["checkout", "--quiet", "--detach", commit])?;
        Ok(Self(root))
    }

    /// A hand-out of `track`, solved and checked once.
    fn handout(&self, source: &Kit, track: &Track, root: PathBuf) -> Result<Self> {
        self.time(&format!("dist ants --out {}", root.display()))?;
        let handout = Self(root);
        handout.solve(source, track, 1)?;
        handout.time("check ants/food_costs")?;
        Ok(handout)
    }

    /// Writes a right answer to each step, with functions added until it is `times` as long.
    fn solve(&self, source: &Kit, track: &Track, times: usize) -> Result<()> {
        for step in &track.steps {
            let mut text = Variants::load(source, step)?.right.remove(0).text;
            let length = times * text.len();
            while text.len() < length {
                let number = text.len();
                text += &format!(
                    "\n/// Mine.\npub fn mine_{number}(all: &[usize]) -> usize {{\n    \
                     all.iter().filter(|&&one| one > {number}).sum()\n}}\n"
                );
            }
            fs::write(self.0.join(step.exercise()), text)?;
        }
        Ok(())
    }

    /// The command as it would be typed, with none of `cargo bench`'s own variables.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new("cargo");
        command
            .arg("xtask")
            .args(arguments.split(' '))
            .current_dir(&self.0);
        let names = env::vars().map(|(name, _)| name);
        for name in names.filter(|name| name.starts_with("CARGO") && name != "CARGO_HOME") {
            command.env_remove(name);
        }
        command
    }

    fn time(&self, arguments: &str) -> Result<Duration> {
        let start = Instant::now();
        let output = self.command(arguments).output()?;
        let (said, time) = (String::from_utf8_lossy(&output.stderr), start.elapsed());
        ensure!(output.status.success(), "`{arguments}` failed: {said}");
        Ok(time)
    }

    /// The time until a command that serves pages prints `words`. It is then ended.
    fn until(&self, arguments: &str, words: &str) -> Result<Duration> {
        let (output, input) = io::pipe()?;
        let (start, mut command) = (Instant::now(), self.command(arguments));
        command
            .stdin(Stdio::null())
            .stdout(input.try_clone()?)
            .stderr(input);
        let mut child = command.spawn()?;
        drop(command);
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        let time = lines
            .find(|line| line.contains(words))
            .map(|_| start.elapsed());
        child.kill()?;
        child.wait()?;
        time.with_context(|| format!("`{arguments}` never printed \"{words}\""))
    }

    /// Shows the first time of a command, and the median of the next three, if it is quick.
    fn row(&self, name: &str, arguments: &str) -> Result<()> {
        let (first, mut again) = (self.time(arguments)?, [self.time(arguments)?; 3]);
        if again[0] < Duration::from_secs(10) {
            (again[1], again[2]) = (self.time(arguments)?, self.time(arguments)?);
        }
        show(name, [first, median(again)]);
        Ok(())
    }
}

fn median(mut times: [Duration; 3]) -> Duration {
    times.sort();
    times[1]
}

fn show<const N: usize>(name: &str, times: [Duration; N]) {
    let times = times.map(|time| format!("{:.2} s", time.as_secs_f64()));
    println!("  {name}: {}", times.join(", again "));
}

fn compare(name: &str, [ours, theirs]: [Duration; 2]) {
    let ratio = ours.div_duration_f64(theirs);
    println!("  {name}: {ours:.2?} against {theirs:.2?}, ratio {ratio:.2}");
}
