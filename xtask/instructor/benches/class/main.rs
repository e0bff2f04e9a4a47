//! Times `grade` on a generated class, beside the plain loop that it replaces.
//!
//! `cargo bench -p instructor --bench class --profile dev [-- STUDENTS]`
//!
//! It needs Linux, and works in a copy of the kit. It takes a class of 12, then one of 200 students
//! unless told otherwise.

mod generate;
mod plain;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use generate::{Fault, Student};
use instructor::grading::Store;
use instructor::handout::copy_workspace;
use serde::Deserialize;
use tempfile::TempDir;
use xtask::course::{Kit, Target, Track};
use xtask::verdict::Status;

#[derive(Deserialize)]
struct Results {
    submissions: Vec<Submission>,
}

#[derive(Deserialize)]
struct Submission {
    steps: Vec<StepResult>,
}

/// The part of a step in `results.json` that the benchmark checks.
#[derive(Deserialize)]
struct StepResult {
    id: String,
    status: Status,
    questions: Vec<QuestionResult>,
}

#[derive(Deserialize)]
struct QuestionResult {
    name: String,
    points: f64,
    max_points: f64,
}

struct Timed {
    seconds: f64,
    peak_megabytes: u64,
}

/// The step whose tests are mended between two runs.
const MENDED: &str = "ants/bodyguard_ant";

fn main() -> Result<()> {
    let count = env::args().find_map(|argument| argument.parse().ok());
    let (real, folder) = (Kit::find()?, TempDir::new()?);
    copy_workspace(&real, &folder.path().join("kit"))?;
    let kit = Kit::open(&folder.path().join("kit"))?;
    let track = Target::resolve(&real.tracks, "ants")?.track();

    // Both sides start with their libraries built.
    let warm = folder.path().join("warm.zip");
    generate::class(&real, track, 1, &warm)?;
    grade(&kit, &warm, &folder.path().join("warm"))?;
    let plain = plain::Loop::warm(&real, track, &folder.path().join("plain"))?;

    for count in [12, count.unwrap_or(200)] {
        println!("\n{count} students");
        let path = |name: &str| folder.path().join(format!("{count}-{name}"));
        let (class, out) = (path("class.zip"), path("out"));
        let students = generate::class(&real, track, count, &class)?;

        forget_results(&kit)?;
        let first = grade(&kit, &class, &out)?;
        let ours = verdicts(track, &students, &out)?;
        grade(&kit, &class, &out)?.show("nothing changed", "the first run", first.seconds);
        copies(&kit, &class, &out)?;
        mend_tests(&kit, count)?;
        grade(&kit, &class, &out)?.show("one step's tests mended", "the first run", first.seconds);
        verdicts(track, &students, &out)?;

        let start = Instant::now();
        let theirs = students.iter().map(|student| plain.passed_tests(student));
        let theirs: Vec<_> = theirs.collect::<Result<_>>()?;
        let seconds = start.elapsed().as_secs_f64();
        println!("  plain loop: {seconds:.1} s");
        first.show("grade", "the plain loop", seconds);
        plain.compare(&ours, &theirs);

        if count >= 100 {
            generate::download(track, students[..count / 10].iter(), &path("tenth.zip"))?;
            forget_results(&kit)?;
            let tenth = grade(&kit, &path("tenth.zip"), &path("tenth"))?;
            tenth.show("the first tenth", "the whole class", first.seconds);
        }
    }
    Ok(())
}

impl Timed {
    fn show(&self, name: &str, other: &str, its_seconds: f64) {
        let (seconds, megabytes) = (self.seconds, self.peak_megabytes);
        let ratio = seconds / its_seconds;
        println!("  {name}: {seconds:.1} s, {megabytes} MB, {ratio:.3} of {other}");
    }
}

/// So that a first run finds nothing of an earlier class.
fn forget_results(kit: &Kit) -> Result<()> {
    Ok(fs::remove_dir_all(kit.scratch_dir().join("results"))?)
}

/// Adds a test to the first question of [`MENDED`]. Its name has `number`, to be a new one.
fn mend_tests(kit: &Kit, number: usize) -> Result<()> {
    let path = Target::resolve(&kit.tracks, MENDED)?.steps()[0].tests();
    let test =
        format!("#[test] fn added_{number}() {{ assert_eq!(ants().len(), 1) }}\n    #[test]");
    let mended = kit.read(&path)?.replacen("#[test]", &test, 1);
    Ok(fs::write(kit.root.join(path), mended)?)
}

/// Runs the command as an instructor types it.
fn grade(kit: &Kit, class: &Path, out: &Path) -> Result<Timed> {
    grade_with(kit, class, out, &[])
}

/// Times the search for copies, in a class that is already judged.
fn copies(kit: &Kit, class: &Path, out: &Path) -> Result<()> {
    let without = grade_with(kit, class, out, &["--no-copies"])?.seconds;
    grade_with(kit, class, out, &["--copies"])?.show(
        "copies, all answers known",
        "`--no-copies`",
        without,
    );
    fs::remove_file(Store::kept(out, "forms.json"))?;
    grade(kit, class, out)?.show("copies, no answer known", "`--no-copies`", without);
    Ok(())
}

fn grade_with(kit: &Kit, class: &Path, out: &Path, options: &[&str]) -> Result<Timed> {
    let start = Instant::now();
    let mut grader = Command::new(env!("CARGO"))
        .args(["xtask", "grade", "--track=ants", "--out"])
        .args([out, class])
        .args(options)
        .current_dir(&kit.root)
        .env_remove("CARGO_TARGET_DIR")
        .stdout(Stdio::null())
        .spawn()?;
    let mut peak = 0;
    let status = loop {
        if let Some(status) = grader.try_wait()? {
            break status;
        }
        peak = peak.max(resident_kilobytes(&grader.id().to_string()));
        thread::sleep(Duration::from_millis(100));
    };
    ensure!(status.success(), "grade failed");
    Ok(Timed {
        seconds: start.elapsed().as_secs_f64(),
        peak_megabytes: peak >> 10,
    })
}

/// Of a process and all that it started. Shared pages count once for each process.
fn resident_kilobytes(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let own = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    let threads = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    own.unwrap_or(0)
        + children
            .split_whitespace()
            .map(resident_kilobytes)
            .sum::<u64>()
}

/// Our verdicts, once they are seen to fail exactly the steps that were spoilt.
fn verdicts(track: &Track, students: &[Student], out: &Path) -> Result<Vec<Vec<StepResult>>> {
    let results: Results = serde_json::from_slice(&fs::read(out.join("results.json"))?)?;
    ensure!(results.submissions.len() == students.len());
    for (number, (student, submission)) in students.iter().zip(&results.submissions).enumerate() {
        for index in 0..track.steps.len() {
            let expected = match student.fault {
                Some((Fault::Unfinished, from)) if index >= from => Status::NotStarted,
                Some((Fault::Wrong | Fault::Looping, at)) if index == at => Status::Failed,
                Some((Fault::NotCompiling, at)) if index == at => Status::CompileError,
                _ => Status::Passed,
            };
            let step = submission
                .steps
                .get(index)
                .context("a submission is ungraded")?;
            ensure!(
                step.status == expected,
                "student {number}: {} is {:?}, not {expected:?}",
                step.id,
                step.status
            );
        }
    }
    Ok(results
        .submissions
        .into_iter()
        .map(|submission| submission.steps)
        .collect())
}
