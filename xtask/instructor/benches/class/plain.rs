//! What an instructor would write: copy a submission in, and run `cargo test` under a timeout.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use instructor::handout::copy_workspace;
use xtask::course::{Kit, Track};

use crate::StepResult;

use crate::generate::Student;

/// A few times what a correct submission takes.
const TIMEOUT_SECONDS: &str = "10";

/// A copy of the kit with a warm target folder.
pub struct Loop<'a> {
    track: &'a Track,
    folder: PathBuf,
    /// Every test of the track.
    tests: HashSet<String>,
}

impl<'a> Loop<'a> {
    /// Copies the kit into `folder`, and runs the tests once on the references.
    pub fn warm(kit: &Kit, track: &'a Track, folder: &Path) -> Result<Self> {
        copy_workspace(kit, folder)?;
        let code = track
            .steps
            .iter()
            .map(|step| fs::read_to_string(kit.root.join(step.solution())));
        let mut plain = Self {
            track,
            folder: folder.to_path_buf(),
            tests: HashSet::new(),
        };
        plain.tests = plain.run(&code.collect::<Result<Vec<_>, _>>()?, "600")?;
        ensure!(!plain.tests.is_empty(), "the plain loop ran no test");
        Ok(plain)
    }

    /// The tests that `cargo test` shows as passed.
    pub fn passed_tests(&self, student: &Student) -> Result<HashSet<String>> {
        self.run(&student.code, TIMEOUT_SECONDS)
    }

    fn run(&self, code: &[String], seconds: &str) -> Result<HashSet<String>> {
        for (step, text) in self.track.steps.iter().zip(code) {
            fs::write(self.folder.join(step.exercise()), text)?;
        }
        let output = Command::new("timeout")
            .args([
                seconds,
                env!("CARGO"),
                "test",
                "--package",
                self.track.name.as_str(),
                "--test=steps",
            ])
            .current_dir(&self.folder)
            .env_remove("CARGO_TARGET_DIR")
            .env("RUST_BACKTRACE", "0")
            .output()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let passed = text
            .lines()
            .filter_map(|line| line.strip_prefix("test ")?.strip_suffix(" ... ok"));
        Ok(passed.map(String::from).collect())
    }

    /// Prints the points that the loop takes and gives, against our verdicts.
    pub fn compare(&self, ours: &[Vec<StepResult>], theirs: &[HashSet<String>]) {
        let (mut taken, mut given, mut wronged) = (0.0, 0.0, 0);
        for (steps, passed) in ours.iter().zip(theirs) {
            let before = taken + given;
            for (record, step) in steps.iter().zip(&self.track.steps) {
                for question in &record.questions {
                    let prefix = format!("{}::{}::", step.module(), question.name);
                    let mut tests = self.tests.iter().filter(|test| test.starts_with(&prefix));
                    if tests.all(|test| passed.contains(test)) {
                        given += question.max_points - question.points
                    } else {
                        taken += question.points
                    }
                }
            }
            wronged += usize::from(taken + given > before);
        }
        println!(
            "  the plain loop wrongly takes {taken} points and gives {given}, over {wronged} students"
        );
    }
}
