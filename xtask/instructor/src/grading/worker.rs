//! The worker: a process that judges one submission. If it crashes, only that one is ungraded.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xtask::builder::{Options, Purpose};
use xtask::cache::scratch_folder;
use xtask::course::{Kit, Target};
use xtask::disk::Digest;
use xtask::judge::Judge;
use xtask::mix::{AnswerSet, Texts, TrackFiles};
use xtask::process::{self, Cancel, End, Limits, Sandbox};
use xtask::verdict::StepVerdict;

use super::Advice;
use super::fingerprint::digest_of_track;
use crate::sandbox::{self, Confinement};

/// The first argument of a worker. The second is its folder.
pub const WORKER: &str = "--judge-one";
/// The request and the reply, in the worker's folder.
const JOB: &str = "job.json";
const REPLY: &str = "reply.json";
/// The most that is kept of any text whose length a student's code controls.
const MOST_CHARACTERS: usize = 4000;
/// Generous, since each program that the worker runs has its own limits.
const LIMITS: Limits = Limits::new(Duration::from_secs(4 * 3600), 1 << 20);

/// What a worker is asked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    /// The instructor's kit.
    pub kit: PathBuf,
    /// The files of the edition, as in [`Kit::rendered`].
    pub rendered: Texts,
    /// The track's name.
    pub track: String,
    /// The hidden tests, as in [`TrackFiles::hidden`].
    pub hidden_tests: Texts,
    /// A hash of the tests and references when the run began, to detect an edit during the run.
    pub tests: Digest,
    /// `None` with `--unconfined`.
    pub sandbox: Option<Confinement>,
    /// The text of each step.
    pub code: Vec<String>,
    /// The text of the file of helpers, if the student has written some.
    pub helpers: Option<String>,
    pub task: Task,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Task {
    /// Gives the verdict on each step.
    Judge,
    /// Gives the [`Advice`], which also covers the ungraded file of the student's own inventions.
    Advise { playground: Option<String> },
}

/// What a worker answers: what its task gives, or the fault that it met.
type Reply<T> = Result<T, String>;

impl Job {
    /// Runs this job in a new worker process.
    pub fn run<T: DeserializeOwned>(&self, kit: &Kit) -> Result<T> {
        let folder = scratch_folder(kit)?;
        fs::write(folder.path().join(JOB), serde_json::to_vec(self)?)?;
        let mut worker = Command::new(sandbox::own_program()?);
        worker.arg(WORKER).arg(folder.path());
        let finished = process::run(worker, LIMITS, folder.path(), &Cancel::default())?;
        match finished.end {
            _ if finished.succeeded() => {}
            End::Exited(status) => bail!("the grader crashed on it ({status}) {}", finished.output),
            _ => bail!("the grader never finished with it"),
        }
        let reply: Reply<T> = serde_json::from_slice(&fs::read(folder.path().join(REPLY))?)?;
        reply.map_err(Error::msg)
    }

    fn carry_out(&self) -> Result<serde_json::Value> {
        let kit = Kit::open_rendered(&self.kit, self.rendered.clone())?;
        let track = Target::resolve(&kit.tracks, &self.track)?.track();
        let mut files = TrackFiles::load(&kit, track, AnswerSet::Reference)?
            .with_answers(|step| self.code.get(step.number.index()).cloned())
            .with_helpers(self.helpers.clone());
        files.hidden.clone_from(&self.hidden_tests);
        if let (Task::Advise { playground }, Some(file)) = (&self.task, &mut files.playground) {
            file.edited.clone_from(playground);
        }
        ensure!(
            digest_of_track(&files) == self.tests,
            "the tests or the references were edited during the run"
        );
        let options = Options {
            sandbox: self.sandbox.as_ref().map(|sandbox| sandbox as &dyn Sandbox),
            ..Options::new(Purpose::Grade)
        };
        let judge = Judge::new(&kit, &files, options)?;
        if let Task::Advise { .. } = self.task {
            return Ok(serde_json::to_value(Advice::of(&judge, &files)?)?);
        }
        let verdicts = judge.verdicts(&track.steps)?;
        let shortened = |verdict: StepVerdict| verdict.shortened(MOST_CHARACTERS);
        Ok(serde_json::to_value(Vec::from_iter(
            verdicts.into_iter().map(shortened),
        ))?)
    }
}

/// The worker's entry point: does the job in `folder`, and writes the reply there.
pub fn work(folder: &Path) -> Result<()> {
    sandbox::end_with_parent()?;
    let job: Job = serde_json::from_slice(&fs::read(folder.join(JOB))?)?;
    let reply: Reply<_> = job.carry_out().map_err(|error| format!("{error:#}"));
    fs::write(folder.join(REPLY), serde_json::to_vec(&reply)?).context("cannot write the verdicts")
}
