//! Gets a submission's verdicts: from the store if it has them, and otherwise from a worker.

use std::collections::HashMap;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use xtask::course::{Kit, Track};
use xtask::process::stop_if_interrupted;
use xtask::report::{StepRecord, TestStatus};
use xtask::swap::{Answers, Purpose, TrackFiles, Workshop};
use xtask::verdict::Status;

use super::basis::digest_of_track;
use super::worker::Job;
use super::{Basis, Judged, Store};
use crate::cage::{self, Confinement};
use crate::formats::Digest;
use crate::intake::{Intake, Parcel};
use crate::rubric::Rubric;

/// Where a submission's verdicts came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Its code was compiled and run.
    Judged,
    /// The same code had been judged before.
    Stored,
    /// It has none.
    Ungraded,
}

/// Judges submissions to one track. Threads share it.
#[derive(Debug)]
pub struct Grader<'a> {
    /// The track's references, stubs and tests.
    pub files: TrackFiles<'a>,
    /// The instructor's points.
    pub rubric: Rubric,
    /// What the verdicts depend on.
    pub basis: Basis,
    kit: &'a Kit,
    intake: Intake<'a>,
    job: Job,
    rehearsal: OnceLock<Result<(), String>>,
    /// A lock for each distinct submission, so that a pair's two copies are judged once.
    turns: Mutex<HashMap<Digest, Arc<Mutex<()>>>>,
}

impl<'a> Grader<'a> {
    /// Reads the rubric, and makes sure that the cage works unless it is not wanted.
    pub fn new(
        kit: &'a Kit,
        track: &'a Track,
        rubric: Option<&Path>,
        unconfined: bool,
    ) -> Result<Self> {
        let (rubric, hidden_tests) = Rubric::load(track, rubric)?;
        let mut files = TrackFiles::load(kit, track, Answers::Reference)?;
        if let Some(folder) = &hidden_tests {
            files.add_hidden_tests(folder)?;
        }
        let cage = (!unconfined).then(working_cage).transpose()?;
        Ok(Self {
            basis: Basis::of(kit, &files, cage.is_some())?,
            intake: Intake::new(kit, &files, &rubric)?,
            job: Job {
                kit: kit.root.clone(),
                track: track.name.to_string(),
                hidden_tests,
                tests: digest_of_track(&files),
                cage,
                code: Vec::new(),
            },
            files,
            rubric,
            kit,
            rehearsal: OnceLock::new(),
            turns: Mutex::default(),
        })
    }

    /// Reads and judges one submission. It fails only for what would fail every other one too.
    pub fn grade(&self, parcel: &Parcel, store: &Store) -> Result<(Judged, Origin)> {
        let (submission, report) = self.intake.read(parcel)?;
        let report = report.map(|report| store.keep_report(&parcel.id, &report));
        let (steps, origin) = match &submission.code {
            Ok(code) => self.verdicts(code, store)?,
            Err(reason) => (Err(reason.clone()), Origin::Ungraded),
        };
        let report = report.transpose()?;
        Ok((
            Judged {
                submission,
                report,
                steps,
            },
            origin,
        ))
    }

    fn verdicts(
        &self,
        sent: &[Option<String>],
        store: &Store,
    ) -> Result<(Result<Vec<StepRecord>, String>, Origin)> {
        let steps = self.files.track.steps.iter().zip(sent);
        let or_stub =
            steps.map(|(step, text)| text.as_ref().unwrap_or(&self.files.of(step.number).stub));
        let code = Vec::from_iter(or_stub.cloned());
        let key = self.basis.key(&code);
        let turn = Arc::clone(
            self.turns
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(key.clone())
                .or_default(),
        );
        let _turn = turn.lock();
        if let Some(steps) = store.load(&key) {
            return Ok((Ok(steps), Origin::Stored));
        }
        self.rehearse()?;
        let judged = self.judge(code);
        stop_if_interrupted()?;
        Ok(match judged {
            Ok(steps) => (Ok(store.save(&key, steps)?), Origin::Judged),
            Err(error) => {
                let reason =
                    format!("The grader met a fault, and the next run will try again: {error:#}");
                (Err(reason), Origin::Ungraded)
            }
        })
    }

    fn judge(&self, code: Vec<String>) -> Result<Vec<StepRecord>> {
        Job {
            code,
            ..self.job.clone()
        }
        .run(&self.kit.runs_dir())
    }

    /// Judges the references, once. Unless they pass, no student's failure would mean anything.
    pub fn rehearse(&self) -> Result<()> {
        let result = self
            .rehearsal
            .get_or_init(|| self.try_references().map_err(|error| format!("{error:#}")));
        stop_if_interrupted()?;
        result
            .clone()
            .map_err(|error| anyhow!("nothing was graded, because {error}"))
    }

    fn try_references(&self) -> Result<()> {
        // Here rather than in a worker, so that a first build says what it is doing.
        drop(Workshop::open(self.kit, &self.files, Purpose::Grade)?);
        let steps = self.files.track.steps.iter();
        let references = steps.filter_map(|step| self.files.of(step.number).reference.clone());
        let steps = self.judge(references.collect())?;
        if let Some(step) = steps.iter().find(|step| step.status != Status::Passed) {
            let test = step
                .tests
                .iter()
                .find(|test| test.status == TestStatus::Failed);
            let hidden = if test.is_some_and(|test| test.hidden) {
                "hidden "
            } else {
                ""
            };
            let (what, why) = match test {
                Some(test) => (format!("the {hidden}test {}", test.name), &test.message),
                None => ("its tests".into(), &step.message),
            };
            bail!(
                "the reference of {} fails {what}:\n{}",
                step.id,
                why.as_deref().unwrap_or_default()
            );
        }
        Ok(())
    }
}

fn working_cage() -> Result<Confinement> {
    let cage = Confinement::new(&cage::own_program()?)?;
    cage.probe().context(
        "students' code cannot be confined here. Use a recent Linux or, in a virtual machine or \
         an account that holds nothing of value, pass `--unconfined`. The cause",
    )?;
    Ok(cage)
}
