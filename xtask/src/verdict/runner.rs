//! Runs the tests of a test program, each in a process of its own.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::event::{Event, JOURNAL_VARIABLE, Orders};
use super::{QuestionVerdict, TestResult};
use crate::course::{Question, Step};
use crate::process::{self, Access, Limits, Role};
use crate::swap::{Suite, TestProgram};

/// The processor time of one test. The references need a few milliseconds.
pub const CPU_LIMIT: Duration = Duration::from_secs(1);
/// How long one test may sleep or be blocked.
pub const IDLE_LIMIT: Duration = Duration::from_secs(2);
/// The heap memory of one test, in bytes.
pub const MEMORY_LIMIT: usize = 128 << 20;
/// What one test may print, in bytes.
pub const OUTPUT_LIMIT: u64 = 1 << 20;

/// The clock is only a backstop, for a process that cannot keep its own limits.
const LIMITS: Limits = Limits {
    wall: Duration::from_secs(60),
    output_bytes: OUTPUT_LIMIT,
};

/// A test program, with the names of its tests.
#[derive(Debug)]
pub struct Runner<'p> {
    program: &'p TestProgram,
    names: &'p [String],
}

impl<'p> Runner<'p> {
    /// Asks a program that compiled for its tests. No student code runs yet.
    pub fn new(program: &'p TestProgram) -> Result<Self> {
        if let Some(names) = program.names.get() {
            return Ok(Self { program, names });
        }
        let scratch = TempDir::with_prefix_in("list-", &program.folder)?;
        let mut list = command(program, scratch.path());
        list.args(["--list", "--format=terse"]);
        let finished = process::run(list, LIMITS, &program.folder)?;
        ensure!(
            finished.succeeded(),
            "the tests cannot be started on this machine:\n{}",
            finished.output
        );
        let names = finished
            .output
            .lines()
            .filter_map(|l| l.strip_suffix(": test"));
        Ok(Self {
            program,
            names: program
                .names
                .get_or_init(|| names.map(str::to_string).collect()),
        })
    }

    /// The tests whose path starts with the modules `modules`.
    fn tests_in(&self, modules: &[&str]) -> Vec<&str> {
        let prefix = modules.join("::") + "::";
        let names = self.names.iter().map(String::as_str);
        names.filter(|name| name.starts_with(&prefix)).collect()
    }

    /// Whether the program has a test for this question of `step`.
    pub fn has_tests(&self, step: &Step, question: &Question) -> bool {
        !self.tests_in(&[&step.module(), &question.name]).is_empty()
    }

    /// A test of `step` that is in no question's module, and so would never run.
    pub fn stray_test(&self, step: &Step) -> Option<&str> {
        let is_asked = |name: &str| {
            let module = name.split("::").nth(1);
            step.questions
                .iter()
                .any(|q| Some(q.name.as_str()) == module)
        };
        let tests = self.tests_in(&[&step.module()]);
        tests.into_iter().find(|name| !is_asked(name))
    }

    /// Runs some questions of a step side by side, so that their timeouts overlap.
    pub fn run<'a>(
        &self,
        step: &Step,
        questions: impl IntoIterator<Item = &'a Question>,
    ) -> Result<Vec<QuestionVerdict<'a>>> {
        process::in_parallel(questions, |question| self.question(step, question))
    }

    fn question<'a>(&self, step: &Step, question: &'a Question) -> Result<QuestionVerdict<'a>> {
        let names = self.tests_in(&[&step.module(), &question.name]);
        ensure!(
            !names.is_empty(),
            "{} has no test in `mod {}`. Was it edited by accident?",
            step.tests(),
            question.name
        );
        let mut tests = Vec::new();
        for name in names {
            let mut test = match tests.iter().any(TestResult::ran_away) {
                true => TestResult::skipped(name),
                false => self.test(name)?,
            };
            test.is_hidden = self.program.suite == Suite::Hidden;
            tests.push(test);
        }
        Ok(QuestionVerdict { question, tests })
    }

    fn test(&self, name: &str) -> Result<TestResult> {
        let scratch = TempDir::with_prefix_in("test-", &self.program.folder)?;
        let journal = scratch.path().join("journal");
        let orders = Orders {
            token: RandomState::new().hash_one(name),
            cpu_millis: CPU_LIMIT.as_millis() as u64,
            idle_millis: IDLE_LIMIT.as_millis() as u64,
            memory_bytes: MEMORY_LIMIT,
        };
        fs::write(&journal, serde_json::to_string(&orders)?)?;

        let mut run = command(self.program, scratch.path());
        // On one thread, tests run in the order of their names: open, the test, close.
        run.args(["--exact", "aa_open", name, "zz_close", "--include-ignored"])
            .args(["--test-threads=1", "--nocapture", "--color=never"])
            .env(JOURNAL_VARIABLE, &journal);
        let finished = process::run(run, LIMITS, &self.program.folder)?;
        ensure!(
            !finished.is_machine_fault(self.program.cage.is_some()),
            "a test was stopped from outside. The machine may be short of memory, or too busy."
        );

        let journal = fs::read_to_string(&journal).unwrap_or_default();
        let events = journal.lines().filter_map(|l| serde_json::from_str(l).ok());
        let events: Vec<Event> = events.collect();
        Ok(TestResult::of(name, &finished, &events, orders.token))
    }
}

/// The program in an empty environment, so that no variable can change a verdict.
fn command(program: &TestProgram, scratch: &Path) -> Command {
    let mut command = Command::new(&program.path);
    command.env_clear();
    if let Some(cage) = &program.cage {
        let access = Access {
            role: Role::Test,
            read: vec![program.snapshots.clone()],
            write: vec![scratch.to_path_buf()],
        };
        command = cage.command(program.path.as_os_str(), &access);
    }
    command
        .current_dir(scratch)
        // Windows programs cannot start without this one.
        .envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
        .env("INSTA_WORKSPACE_ROOT", &program.folder)
        .env("INSTA_UPDATE", "no")
        .env("INSTA_FORCE_PASS", "0")
        .env("INSTA_OUTPUT", "none");
    command
}
