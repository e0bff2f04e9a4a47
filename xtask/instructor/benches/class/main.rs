//! Times `grade` on a generated class, beside the plain loop that it replaces.
//!
//! `cargo bench -p instructor --bench class --profile dev [-- STUDENTS [FACTOR]]`
//!
//! It needs Linux. The class has 200 students unless told otherwise. A tenth of it is graded too,
//! and then ten copies of it, which need no new judging. With a `FACTOR`, so is a class of that
//! many times more distinct students.

mod generate;
mod plain;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use generate::{Fault, Student};
use serde::Deserialize;
use tempfile::TempDir;
use xtask::course::{Kit, Target, Track};
use xtask::report::StepRecord;
use xtask::verdict::Status;

#[derive(Deserialize)]
struct Results {
    submissions: Vec<Submission>,
}

#[derive(Deserialize)]
struct Submission {
    steps: Vec<StepRecord>,
}

struct Timed {
    seconds: f64,
    peak_megabytes: u64,
}

fn main() -> Result<()> {
    let mut numbers = env::args().filter_map(|argument| argument.parse().ok());
    let (count, factor): (usize, usize) =
        (numbers.next().unwrap_or(200), numbers.next().unwrap_or(1));
    let kit = Kit::find()?;
    let track = Target::resolve(&kit.tracks, "ants")?.track();
    let fixture = TempDir::new()?;
    let path = |name: &str| fixture.path().join(name);

    let students = generate::class(&kit, track, count, &path("class.zip"))?;
    // Both sides start with their libraries built.
    generate::class(&kit, track, 1, &path("warm.zip"))?;
    grade(&kit, &path("warm.zip"), &path("warm"))?;
    let plain = plain::Loop::warm(&kit, track, &path("plain"))?;

    let first = grade(&kit, &path("class.zip"), &path("out"))?;
    let second = grade(&kit, &path("class.zip"), &path("out"))?;
    println!(
        "grade, {count} students: {:.1} s, {} MB",
        first.seconds, first.peak_megabytes
    );
    println!(
        "second run: {:.1} s, {:.1}% of the first",
        second.seconds,
        100.0 * second.seconds / first.seconds
    );
    let ours = verdicts(track, &students, &path("out"))?;

    let start = Instant::now();
    let theirs: Vec<_> = students
        .iter()
        .map(|student| plain.passed_tests(student))
        .collect::<Result<_>>()?;
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "plain loop: {seconds:.1} s; grade takes {:.2} of that",
        first.seconds / seconds
    );
    plain.compare(&ours, &theirs);

    let few = &students[..count / 10];
    generate::download(track, few.iter(), &path("tenth.zip"))?;
    let tenth = grade(&kit, &path("tenth.zip"), &path("tenth"))?;
    println!(
        "grade, {} students: {:.1} s, {} MB; the whole class takes {:.1} times that",
        few.len(),
        tenth.seconds,
        tenth.peak_megabytes,
        first.seconds / tenth.seconds
    );
    generate::download(
        track,
        students.iter().cycle().take(10 * count),
        &path("copies.zip"),
    )?;
    let copies = grade(&kit, &path("copies.zip"), &path("out"))?;
    println!(
        "{} students, already judged: {:.1} s, {:.1} times the second run, {} MB",
        10 * count,
        copies.seconds,
        copies.seconds / second.seconds,
        copies.peak_megabytes
    );

    if factor > 1 {
        let students = generate::class(&kit, track, count * factor, &path("large.zip"))?;
        let large = grade(&kit, &path("large.zip"), &path("large"))?;
        println!(
            "grade, {} students: {:.1} s, {:.2} times the first run, {} MB",
            students.len(),
            large.seconds,
            large.seconds / first.seconds,
            large.peak_megabytes
        );
        verdicts(track, &students, &path("large"))?;
    }
    Ok(())
}

/// Runs the command as an instructor types it.
fn grade(kit: &Kit, class: &Path, out: &Path) -> Result<Timed> {
    let start = Instant::now();
    let mut grader = Command::new(env!("CARGO"))
        .args(["xtask", "grade", "--track=ants", "--out"])
        .args([out, class])
        .current_dir(&kit.root)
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
fn verdicts(track: &Track, students: &[Student], out: &Path) -> Result<Vec<Vec<StepRecord>>> {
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
