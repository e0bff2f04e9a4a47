//! Runs the tests of a test program. Each result is that of the test in a process of its own.

mod outcome;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::builder::Program;
use crate::course::{Question, Step};
use crate::process::{self, Access, Cancel, Limits, Role, Sandbox};
use crate::verdict::protocol::{JOURNAL_VARIABLE, Settings};
use crate::verdict::{Suite, TestResult};
use outcome::{Ended, with_probe};

/// The processor time of one test. The references need a few milliseconds.
pub const CPU_LIMIT: Duration = Duration::from_secs(1);
/// How long one test may sleep or be blocked.
pub const IDLE_LIMIT: Duration = Duration::from_secs(2);
/// The heap memory of one test, in bytes.
pub const MEMORY_LIMIT: usize = 128 << 20;
/// What one test may print, in bytes.
pub const OUTPUT_LIMIT: u64 = 1 << 20;

/// For a step's tests in one process. It is short, because a loop has to meet its real limit after it.
const TOGETHER_LIMIT: Duration = Duration::from_millis(200);

/// The clock is only a backstop, for a process that cannot keep its own limits.
const LIMITS: Limits = Limits {
    wall: Duration::from_secs(60),
    output_bytes: OUTPUT_LIMIT,
};

/// A test program, with the names of its tests.
#[derive(Debug)]
pub struct Runner<'p> {
    program: &'p Program,
    sandbox: Option<&'p dyn Sandbox>,
    cancel: &'p Cancel,
    names: &'p [String],
    /// The tests that have run together, and need no process of their own.
    together: QuestionRun,
}

/// The tests of one question, run.
#[derive(Debug, Default)]
pub struct QuestionRun {
    /// Their results. There are none if the program has no test for the question.
    pub tests: Vec<TestResult>,
    /// The names of the snapshot files that they compared with.
    pub snapshots: Vec<String>,
}

impl<'p> Runner<'p> {
    /// Asks the program for its tests. No student code runs yet.
    pub fn new(
        program: &'p Program,
        sandbox: Option<&'p dyn Sandbox>,
        cancel: &'p Cancel,
    ) -> Result<Self> {
        let mut runner = Self {
            program,
            sandbox,
            cancel,
            names: &[],
            together: QuestionRun::default(),
        };
        runner.names = match program.names.get() {
            Some(names) => names,
            None => {
                let names = runner.list()?;
                program.names.get_or_init(|| names)
            }
        };
        Ok(runner)
    }

    fn list(&self) -> Result<Vec<String>> {
        let scratch = TempDir::with_prefix_in("list-", &self.program.scratch)?;
        let mut list = self.command(scratch.path());
        list.args(["--list", "--format=terse"]);
        let finished = process::run(list, LIMITS, &self.program.scratch, self.cancel)?;
        ensure!(
            finished.succeeded(),
            "the tests cannot be started on this machine:\n{}",
            finished.output
        );
        let name = |line: &str| {
            let name = line
                .strip_prefix(&self.program.prefix)?
                .strip_suffix(": test")?;
            Some(name.to_string())
        };
        Ok(finished.output.lines().filter_map(name).collect())
    }

    /// The tests whose path starts with the modules `modules`.
    fn tests_in(&self, modules: &[&str]) -> impl Iterator<Item = &'p String> + use<'p> {
        let prefix = modules.join("::") + "::";
        self.names
            .iter()
            .filter(move |name| name.starts_with(&prefix))
    }

    /// The tests of `step` that are in no question's module, and so would never run.
    pub fn strays(&self, step: &Step) -> Vec<(Suite, String)> {
        let is_asked = |name: &str| {
            let module = name.split("::").nth(1);
            step.questions
                .iter()
                .any(|q| Some(q.name.as_str()) == module)
        };
        self.tests_in(&[&step.module()])
            .filter(|name| !is_asked(name))
            .map(|name| (self.program.suite, name.clone()))
            .collect()
    }

    /// Runs the tests of `step` in one process, since starting one takes longer than most tests.
    /// That counts only if they all come to their end and print nothing.
    pub fn try_together(&mut self, step: &Step) -> Result<()> {
        let names: Vec<&str> = self
            .tests_in(&[&step.module()])
            .map(|name| &**name)
            .collect();
        if names.len() > 1 {
            let run = self.start(&names, TOGETHER_LIMIT, TOGETHER_LIMIT)?;
            if let Some(tests) = run.quiet_results(&names, &self.program.prefix) {
                let snapshots = run.snapshots().collect();
                self.together = QuestionRun { tests, snapshots };
            }
        }
        Ok(())
    }

    /// Adds this program's tests of `question` to `run`. After a test that had to be stopped, the
    /// rest are skipped.
    pub fn run(&self, step: &Step, question: &Question, run: &mut QuestionRun) -> Result<()> {
        run.snapshots.extend_from_slice(&self.together.snapshots);
        for name in self.tests_in(&[&step.module(), &question.name]) {
            let mut test = if run.tests.iter().any(TestResult::ran_away) {
                TestResult::skipped(name)
            } else if let Some(test) = self.together.tests.iter().find(|test| test.name == *name) {
                test.clone()
            } else {
                let alone = self.start(&[name], CPU_LIMIT, IDLE_LIMIT)?;
                run.snapshots.extend(alone.snapshots());
                alone.result(name, &self.program.prefix)
            };
            test.is_hidden = self.program.suite == Suite::Hidden;
            run.tests.push(test);
        }
        Ok(())
    }

    /// Runs the tests `names` in one process.
    fn start(&self, names: &[&str], cpu: Duration, idle: Duration) -> Result<Ended> {
        let Program { prefix, .. } = self.program;
        let scratch = TempDir::with_prefix_in("test-", &self.program.scratch)?;
        let journal = scratch.path().join("journal");
        let settings = Settings {
            token: RandomState::new().hash_one(names),
            cpu_millis: cpu.as_millis() as u64,
            idle_millis: idle.as_millis() as u64,
            memory_bytes: MEMORY_LIMIT,
        };
        fs::write(&journal, serde_json::to_string(&settings)?)?;

        let mut run = self.command(scratch.path());
        run.args(with_probe(names).map(|test| format!("{prefix}{test}")))
            .args(["--exact", "--include-ignored", "--test-threads=1"])
            .args(["--nocapture", "--color=never"])
            .env(JOURNAL_VARIABLE, &journal);
        let finished = process::run(run, LIMITS, &self.program.scratch, self.cancel)?;
        ensure!(
            !finished.is_machine_fault(self.sandbox.is_some()),
            "a test was stopped from outside. The machine may be short of memory, or too busy."
        );
        let journal = fs::read_to_string(&journal).unwrap_or_default();
        Ok(Ended::new(finished, &journal, settings.token))
    }

    /// The program in an empty environment, so that no variable can change a verdict.
    fn command(&self, scratch: &Path) -> Command {
        let program = self.program;
        let mut command = Command::new(&program.path);
        command.env_clear();
        if let Some(sandbox) = self.sandbox {
            let access = Access {
                role: Role::Test,
                read: vec![program.snapshots.clone()],
                write: vec![scratch.to_path_buf()],
            };
            command = sandbox.command(program.path.as_os_str(), &access);
        }
        command
            .current_dir(scratch)
            // Windows programs cannot start without this one.
            .envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
            .env("INSTA_WORKSPACE_ROOT", &program.snapshots)
            .env("INSTA_UPDATE", "no")
            .env("INSTA_FORCE_PASS", "0")
            .env("INSTA_OUTPUT", "none");
        command
    }
}
