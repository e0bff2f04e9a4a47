//! The process that judges one submission. If it crashes, only that submission is ungraded.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use xtask::course::{Kit, Target};
use xtask::process::{self, Cage, End, Limits};
use xtask::report::{StepRecord, step_record};
use xtask::swap::{Answers, Purpose, TrackFiles, Workshop};
use xtask::verdict::judge_afresh;

use super::basis::digest_of_track;
use crate::cage::{self, Confinement};
use crate::formats::Digest;

/// The first argument of a worker. The second is its folder.
pub const WORKER: &str = "--judge-one";
/// Of each text that a student's code can make as long as it likes.
const MOST_BYTES: usize = 4000;
/// Each program that it runs has its own limits.
const LIMITS: Limits = Limits {
    wall: Duration::from_secs(4 * 3600),
    output_bytes: 1 << 20,
};

/// What a worker is asked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    /// The instructor's kit.
    pub kit: PathBuf,
    /// The track's name.
    pub track: String,
    /// The folder of hidden tests.
    pub hidden_tests: Option<PathBuf>,
    /// Stands for the tests and references as they were when the run began.
    pub tests: Digest,
    /// The cage, unless the instructor has done without.
    pub cage: Option<Confinement>,
    /// The text of each step.
    pub code: Vec<String>,
}

impl Job {
    /// Has a worker judge it, with `scratch` for the files that pass between them.
    pub fn run(&self, scratch: &Path) -> Result<Vec<StepRecord>> {
        fs::create_dir_all(scratch)?;
        let folder = TempDir::with_prefix_in("job-", scratch)?;
        fs::write(folder.path().join("job.json"), serde_json::to_vec(self)?)?;
        let mut worker = Command::new(cage::own_program()?);
        worker.arg(WORKER).arg(folder.path()).env("NO_COLOR", "1");
        let finished = process::run(worker, LIMITS, folder.path())?;
        if !finished.succeeded() {
            match (finished.output.split_once("error: "), finished.end) {
                (Some((_, message)), _) => bail!("{}", message.trim()),
                (None, End::Exited(status)) => bail!("the grader crashed on it ({status})"),
                (None, _) => bail!("the grader never finished with it"),
            }
        }
        Ok(serde_json::from_slice(&fs::read(
            folder.path().join("verdicts.json"),
        )?)?)
    }
}

/// Does the job that is in `folder`.
pub fn work(folder: &Path) -> Result<()> {
    cage::end_with_parent()?;
    let job: Job = serde_json::from_slice(&fs::read(folder.join("job.json"))?)?;
    let kit = Kit::open(&job.kit)?;
    let track = Target::resolve(&kit.tracks, &job.track)?.track();
    let mut files = TrackFiles::load(&kit, track, Answers::Reference)?
        .with_answers(|step| job.code.get(step.number.index()).cloned());
    if let Some(folder) = &job.hidden_tests {
        files.add_hidden_tests(folder)?;
    }
    ensure!(
        digest_of_track(&files) == job.tests,
        "the tests or the references were edited during the run"
    );
    let cage = job.cage.map(|cage| Arc::new(cage) as Arc<dyn Cage>);
    let workshop = Workshop::open(&kit, &files, Purpose::Grade)?.caged(cage);
    let verdicts = judge_afresh(&files, &workshop)?;
    let records = Vec::from_iter(verdicts.iter().map(step_record).map(shortened));
    fs::write(folder.join("verdicts.json"), serde_json::to_vec(&records)?)
        .context("cannot write the verdicts")
}

fn shortened(mut step: StepRecord) -> StepRecord {
    step.warnings.truncate(5);
    let of_tests = step
        .tests
        .iter_mut()
        .flat_map(|test| test.message.iter_mut().chain([&mut test.output]));
    for text in step
        .message
        .iter_mut()
        .chain(&mut step.warnings)
        .chain(of_tests)
    {
        if let Some(end) = (MOST_BYTES..text.len()).find(|&end| text.is_char_boundary(end)) {
            text.replace_range(end.., "\n(cut short)");
        }
    }
    step
}
