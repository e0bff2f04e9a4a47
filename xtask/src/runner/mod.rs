//! Runs the tests of a compiled test program, under limits. Tests may share a process for speed,
//! but only where each gives the result that it would give alone.

mod journal;
mod outcome;
mod snapshots;

use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::builder::Program;
use crate::course::{KitPath, Question, Step};
use crate::mix::Texts;
use crate::process::{self, Access, Cancel, Limits, Role, Sandbox};
use crate::verdict::protocol::{JOURNAL_VARIABLE, Settings};
use crate::verdict::{Scene, Suite, TestResult};
use journal::Journal;
use outcome::{Ended, with_probe};

/// The processor time of one test. The references need a few milliseconds.
pub const CPU_LIMIT: Duration = Duration::from_secs(1);
/// How long one test may sleep or be blocked.
pub const IDLE_LIMIT: Duration = Duration::from_secs(2);
/// The heap memory of one test, in bytes.
pub const MEMORY_LIMIT: usize = 128 << 20;
/// What one test may print, in bytes.
pub const OUTPUT_LIMIT: u64 = 1 << 20;
/// What one test may write in its folder, in bytes.
pub const FILES_LIMIT: u64 = 16 << 20;
/// How many extra runs a test gets if its step could give different results between runs.
pub const REPEATS: usize = 7;

/// The time limit for all of a step's tests in one process. It is short because, after a timeout,
/// each test runs again alone under its full limit.
const TOGETHER_LIMIT: Duration = Duration::from_millis(200);

/// The limits enforced from outside. The wall clock is only a backstop, for a process whose own
/// watchdog fails.
const LIMITS: Limits = Limits {
    folder_bytes: Some(FILES_LIMIT),
    ..Limits::new(Duration::from_secs(60), OUTPUT_LIMIT)
};

/// Runs the tests of one [`Program`].
#[derive(Debug)]
pub struct Runner<'p> {
    program: &'p Program,
    sandbox: Option<&'p dyn Sandbox>,
    cancel: &'p Cancel,
    names: &'p [String],
    /// The results of the tests that ran in a shared process, and need not run alone.
    together: QuestionRun,
    /// Set if the tests must be repeated. Holds the repeats that could run in a shared process.
    repeats: Option<Vec<QuestionRun>>,
    /// Whether the tests print traces, for `check --test`.
    is_watched: bool,
}

/// The results of one question's tests.
#[derive(Debug, Default)]
pub struct QuestionRun {
    /// Empty if the program has no test for the question.
    pub tests: Vec<TestResult>,
    /// The snapshot files that the tests were compared with.
    pub snapshots: Vec<KitPath>,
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
            repeats: None,
            is_watched: false,
        };
        runner.names = match program.names.get() {
            Some(names) => names,
            None => {
                let names = runner.list(&[])?;
                program.names.get_or_init(|| names)
            }
        };
        Ok(runner)
    }

    fn list(&self, filters: &[&str]) -> Result<Vec<String>> {
        let scratch = TempDir::with_prefix_in("list-", &self.program.scratch)?;
        let mut list = self.command(scratch.path());
        list.args(["--list", "--format=terse"]).args(filters);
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

    /// Runs the tests of `step` in one process, since starting a process takes longer than most
    /// tests. The results are kept only if every test ends and prints nothing.
    pub fn try_together(&mut self, step: &Step) -> Result<()> {
        self.together = self.run_together(step)?.unwrap_or_default();
        Ok(())
    }

    /// Marks the tests of `step` for repetition, and runs the repeats in shared processes. Those
    /// repeats are enough for a test if they all agree with its run alone.
    pub fn plan_repeats(&mut self, step: &Step) -> Result<()> {
        let runs = (0..REPEATS).map_while(|_| self.run_together(step).transpose());
        self.repeats = Some(runs.collect::<Result<_>>()?);
        Ok(())
    }

    fn run_together(&self, step: &Step) -> Result<Option<QuestionRun>> {
        let names: Vec<&str> = self
            .tests_in(&[&step.module()])
            .map(|name| &**name)
            .collect();
        if names.len() < 2 {
            return Ok(None);
        }
        let run = self.start(&names, TOGETHER_LIMIT, TOGETHER_LIMIT)?;
        let tests = run.quiet_results(&names, &self.program.prefix);
        let snapshots = run.journal.snapshots;
        Ok(tests.map(|tests| QuestionRun { tests, snapshots }))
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
                let first = self.run_alone(name, run)?;
                self.repeated(first, run)?
            };
            test.is_hidden = self.program.suite == Suite::Hidden;
            run.tests.push(test);
        }
        Ok(())
    }

    /// Runs each test in `modules` that is not marked `#[ignore]`, in a process of its own.
    pub fn run_modules(&self, modules: &[&str]) -> Result<Vec<TestResult>> {
        let ignored = self.list(&["--ignored"])?;
        let names = modules.iter().flat_map(|module| self.tests_in(&[module]));
        let names: Vec<&String> = names.filter(|name| !ignored.contains(name)).collect();
        process::in_parallel(&names, |name| {
            self.run_alone(name, &mut QuestionRun::default())
        })
    }

    /// Runs the tests of `step`, and returns the text that they compare with each snapshot file.
    pub fn snapshots(&self, step: &Step) -> Result<Texts> {
        let mut texts = Texts::new();
        for name in self.tests_in(&[&step.module()]) {
            texts.extend(self.start(&[name], CPU_LIMIT, IDLE_LIMIT)?.journal.compared);
        }
        Ok(texts)
    }

    /// Runs the test `name` with tracing on.
    pub fn watch(mut self, name: &str) -> Result<Scene> {
        self.is_watched = true;
        Ok(Scene::new(
            self.run_alone(name, &mut QuestionRun::default())?,
        ))
    }

    fn run_alone(&self, name: &str, run: &mut QuestionRun) -> Result<TestResult> {
        let alone = self.start(&[name], CPU_LIMIT, IDLE_LIMIT)?;
        run.snapshots.extend_from_slice(&alone.journal.snapshots);
        Ok(alone.result(name, &self.program.prefix))
    }

    /// Repeats a test whose first result was `first`, if repeats are planned. The test passes only
    /// if every run does.
    fn repeated(&self, first: TestResult, run: &mut QuestionRun) -> Result<TestResult> {
        let is_lost = run.tests.iter().any(|test| test.failure().is_some());
        let Some(repeats) = self
            .repeats
            .as_ref()
            .filter(|_| !is_lost && !first.ran_away())
        else {
            return Ok(first);
        };
        let agrees = |other: &TestResult| other.failure().is_some() == first.failure().is_some();
        let shared = repeats.iter().flat_map(|repeat| &repeat.tests);
        let agreeing = shared.filter(|test| test.name == first.name && agrees(test));
        if agreeing.count() < REPEATS {
            for _ in 0..REPEATS {
                let again = self.run_alone(&first.name, run)?;
                if !agrees(&again) {
                    let mut failed = if again.failure().is_some() {
                        again
                    } else {
                        first
                    };
                    failed.is_unsteady = true;
                    return Ok(failed);
                }
            }
        }
        Ok(first)
    }

    /// Runs the tests `names` in one process. A full disk is an error, and never a result.
    fn start(&self, names: &[&str], cpu: Duration, idle: Duration) -> Result<Ended> {
        let start = || {
            let ended = self.start_once(names, cpu, idle)?;
            if ended.may_be_the_disk() {
                self.require_room()?;
            }
            anyhow::Ok(ended)
        };
        let first = start()?;
        // The disk has room, but may have been full a moment ago, so try once more.
        if first.may_be_the_disk() {
            start()
        } else {
            Ok(first)
        }
    }

    fn require_room(&self) -> Result<()> {
        let folder = &self.program.scratch;
        tempfile::tempfile_in(folder)
            .and_then(|mut file| file.write_all(&vec![1; 2 * OUTPUT_LIMIT as usize]))
            .with_context(|| {
                format!(
                    "a test could not write in {}. Free some space on that disk",
                    folder.display()
                )
            })
    }

    fn start_once(&self, names: &[&str], cpu: Duration, idle: Duration) -> Result<Ended> {
        let Program { prefix, .. } = self.program;
        let scratch = TempDir::with_prefix_in("test-", &self.program.scratch)?;
        let path = scratch.path().join("journal");
        let settings = Settings {
            secret: RandomState::new().hash_one(names),
            cpu_millis: cpu.as_millis() as u64,
            idle_millis: idle.as_millis() as u64,
            memory_bytes: MEMORY_LIMIT,
            is_watched: self.is_watched,
        };
        fs::write(&path, serde_json::to_string(&settings)?)?;
        // Open the journal first, because the test process unlinks it.
        let journal = fs::File::open(&path)?;

        let mut run = self.command(scratch.path());
        run.args(with_probe(names).map(|test| format!("{prefix}{test}")))
            .args(["--exact", "--include-ignored", "--test-threads=1"])
            .args(["--nocapture", "--color=never"])
            .env(JOURNAL_VARIABLE, &path);
        let finished = process::run(run, LIMITS, &self.program.scratch, self.cancel)?;
        ensure!(
            !finished.is_machine_fault(self.sandbox.is_some()),
            "a test was stopped from outside. The machine may be short of memory, or too busy."
        );
        let mut bytes = Vec::new();
        journal.take(MEMORY_LIMIT as u64).read_to_end(&mut bytes)?;
        let journal = Journal::read(&bytes, settings.secret, &self.program.snapshots);
        Ok(Ended { finished, journal })
    }

    /// A command for the program with an empty environment, so that no variable can change a
    /// result.
    fn command(&self, scratch: &Path) -> Command {
        let program = self.program;
        let mut command = Command::new(&program.path);
        command.env_clear();
        if let Some(sandbox) = self.sandbox {
            let access = Access {
                role: Role::Test,
                read: vec![program.insta_root.clone()],
                write: vec![scratch.to_path_buf()],
            };
            command = sandbox.command(program.path.as_os_str(), &access);
        }
        command
            .current_dir(scratch)
            // Windows programs cannot start without `SystemRoot`.
            .envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
            .env("INSTA_WORKSPACE_ROOT", &program.insta_root)
            .env("INSTA_UPDATE", "no")
            .env("INSTA_FORCE_PASS", "0")
            .env("INSTA_OUTPUT", "none");
        command
    }
}
