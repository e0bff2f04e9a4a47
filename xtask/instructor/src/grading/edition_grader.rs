//! Gets a submission's verdicts on one edition of a track: from the store if it has them, and
//! otherwise from a worker.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, bail};
use xtask::builder::package_for_tests;
use xtask::course::Step;
use xtask::disk::Digest;
use xtask::mix::TrackFiles;
use xtask::process::{Keyed, stop_if_interrupted};
use xtask::report::{ProgressDisplay, plain};
use xtask::toolchain::Libraries;
use xtask::verdict::{Progress, Status, StepVerdict};

use super::fingerprint::digest_of_track;
use super::worker::{Job, Task};
use super::{Advice, Fingerprint, Judged, Store};
use crate::editions::Edition;
use crate::intake::{Intake, Submission, is_same_code};
use crate::rubric::Rubric;
use crate::sandbox::Confinement;

/// Where a submission's verdicts came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The code was compiled and run.
    Judged,
    /// The same code had been judged before.
    Stored,
    /// The submission has no verdicts.
    Ungraded,
}

/// Judges submissions to one edition of a track. All threads share it.
#[derive(Debug)]
pub struct EditionGrader<'a> {
    pub edition: &'a Edition,
    pub fingerprint: Fingerprint,
    pub intake: Intake<'a>,
    /// The edition's references, stubs and tests.
    files: TrackFiles<'a>,
    rubric: &'a Rubric,
    job: Job,
    libraries: OnceLock<Result<(), String>>,
    rehearsal: OnceLock<Result<(), String>>,
    /// Whether some thread has begun to judge.
    has_begun: AtomicBool,
    /// A lock for each distinct submission, so that a pair's two copies are judged once.
    turns: Keyed<Digest, ()>,
}

impl<'a> EditionGrader<'a> {
    pub fn new(
        edition: &'a Edition,
        rubric: &'a Rubric,
        sandbox: Option<Confinement>,
    ) -> Result<Self> {
        let (kit, files) = (&edition.kit, edition.files()?);
        Ok(Self {
            fingerprint: Fingerprint::of(kit, &files, sandbox.as_ref())?,
            intake: Intake::new(kit, &files, rubric)?,
            job: Job {
                kit: kit.root.clone(),
                rendered: kit.rendered.clone(),
                track: files.track.name.to_string(),
                hidden_tests: files.hidden.clone(),
                tests: digest_of_track(&files),
                sandbox,
                code: Vec::new(),
                helpers: None,
                task: Task::Judge,
            },
            edition,
            files,
            rubric,
            libraries: OnceLock::new(),
            rehearsal: OnceLock::new(),
            has_begun: AtomicBool::new(false),
            turns: Keyed::default(),
        })
    }

    /// Judges one submission. An error means that no other submission could be judged either.
    pub fn grade(&self, submission: &Submission, store: &Store) -> Result<(Judged, Origin)> {
        let (steps, origin) = match &submission.code {
            Ok(code) => {
                let helpers = submission.helpers.as_ref().map(|file| &file.text);
                self.verdicts(code, helpers, store)?
            }
            Err(reason) => (Err(reason.clone()), Origin::Ungraded),
        };
        let mut judged = self.with_steps(submission, steps);
        if self.rubric.advice && judged.steps.is_ok() {
            judged.advice = self.advice(submission, store)?;
        }
        Ok((judged, origin))
    }

    /// `submission` with the verdicts on the steps that are marked. `steps` has those of the whole
    /// track, since a marked step may use the others.
    pub fn with_steps(
        &self,
        submission: &Submission,
        steps: Result<Vec<StepVerdict>, String>,
    ) -> Judged {
        let sent = submission
            .code
            .iter()
            .flatten()
            .zip(&self.files.track.steps);
        let unmarked = sent.filter(|(_, step)| !self.rubric.has(step));
        let path_of_work = |(text, step): (&Option<String>, &Step)| {
            let is_work = !is_same_code(text.as_ref()?, &self.files.of(step.number).stub);
            is_work.then(|| step.exercise())
        };
        Judged {
            submission: Submission {
                code: submission.code.clone().map(|code| self.marked(code)),
                ..submission.clone()
            },
            steps: steps.map(|steps| self.marked(steps)),
            unmarked_code: unmarked.clone().map(|(text, _)| text.clone()).collect(),
            unmarked_paths: unmarked.map(path_of_work).collect(),
            edition: self.edition.name.clone(),
            advice: None,
        }
    }

    /// The advice on `submission`, from the store or from a worker. If the worker fails there is
    /// none, since no mark depends on it.
    fn advice(&self, submission: &Submission, store: &Store) -> Result<Option<Advice>> {
        let code = self.or_stubs(submission.code.as_deref().unwrap_or_default());
        let [helpers, playground] = [&submission.helpers, &submission.playground]
            .map(|file| file.as_ref().map(|file| file.text.clone()));
        let key = Advice::key(
            &self.fingerprint.key(&code, helpers.as_ref()),
            playground.as_deref(),
        );
        self.turns.with(&key, |()| {
            if let Some(known) = store.load_advice(&key) {
                return Ok(Some(known));
            }
            self.build_libraries()?;
            let job = Job {
                code,
                helpers,
                task: Task::Advise { playground },
                ..self.job.clone()
            };
            let advice = job.run(&self.edition.kit).ok();
            stop_if_interrupted()?;
            advice
                .map(|advice| store.save_advice(&key, advice))
                .transpose()
        })
    }

    /// Given one item for each step of the track, keeps those of the steps that the rubric marks.
    fn marked<T>(&self, items: Vec<T>) -> Vec<T> {
        let pairs = items.into_iter().zip(&self.files.track.steps);
        let marked = pairs.filter(|(_, step)| self.rubric.has(step));
        marked.map(|(item, _)| item).collect()
    }

    /// Judges code that nobody handed in, without storing the verdicts.
    pub fn try_out(
        &self,
        code: &[Option<String>],
        helpers: Option<String>,
    ) -> Result<Vec<StepVerdict>> {
        self.build_libraries()?;
        self.judge(self.or_stubs(code), helpers)
    }

    /// The text of each step, with the stub in place of a file that was not sent.
    fn or_stubs(&self, sent: &[Option<String>]) -> Vec<String> {
        let steps = self.files.track.steps.iter().zip(sent);
        let or_stub =
            steps.map(|(step, text)| text.as_ref().unwrap_or(&self.files.of(step.number).stub));
        or_stub.cloned().collect()
    }

    fn verdicts(
        &self,
        sent: &[Option<String>],
        helpers: Option<&String>,
        store: &Store,
    ) -> Result<(Result<Vec<StepVerdict>, String>, Origin)> {
        let code = self.or_stubs(sent);
        let key = self.fingerprint.key(&code, helpers);
        self.turns.with(&key, |()| {
            let is_in_doubt =
                |steps: &[StepVerdict]| steps.iter().any(StepVerdict::may_be_the_machine);
            let was_tried = match store.load(&key) {
                Some(steps) if !is_in_doubt(&steps) => {
                    return Ok((Ok(steps), Origin::Stored));
                }
                earlier => earlier.is_some(),
            };
            // One thread checks the references. The others judge meanwhile, but store nothing until
            // that check has passed.
            self.build_libraries()?;
            if !self.has_begun.swap(true, Ordering::Relaxed) {
                self.rehearse()?;
            }
            let mut judged = self.judge(code.clone(), helpers.cloned());
            // A busy machine can cause a limit to be hit, so that costs points only the second
            // time.
            if !was_tried && judged.as_deref().is_ok_and(is_in_doubt) {
                judged = self.judge(code, helpers.cloned());
            }
            self.rehearse()?;
            Ok(match judged {
                Ok(steps) => (Ok(store.save(&key, steps)?), Origin::Judged),
                Err(error) => {
                    let reason = format!(
                        "The grader met a fault, and the next run will try again: {error:#}"
                    );
                    (Err(reason), Origin::Ungraded)
                }
            })
        })
    }

    fn judge(&self, code: Vec<String>, helpers: Option<String>) -> Result<Vec<StepVerdict>> {
        Job {
            code,
            helpers,
            ..self.job.clone()
        }
        .run(&self.edition.kit)
    }

    /// Judges the references, once. Unless they pass, no student's failure would mean anything.
    pub fn rehearse(&self) -> Result<()> {
        self.build_libraries()?;
        once(&self.rehearsal, || self.try_references())
    }

    /// Builds the libraries once. Doing so here and not in a worker lets a first build show
    /// progress.
    fn build_libraries(&self) -> Result<()> {
        once(&self.libraries, || {
            let package = package_for_tests(&self.edition.kit, &self.files)?;
            let display = ProgressDisplay::default();
            let on_progress = |done, total| display.show(Progress::Libraries { done, total });
            Libraries::get(&self.edition.kit, package, &on_progress).map(drop)
        })
    }

    fn try_references(&self) -> Result<()> {
        let steps = self.files.track.steps.iter();
        let references = steps.filter_map(|step| self.files.of(step.number).reference.clone());
        let verdicts = self.judge(references.collect(), None)?;
        let Some(verdict) = verdicts.iter().find(|step| step.status != Status::Passed) else {
            return Ok(());
        };
        let (what, why) = match verdict.tests().find(|test| test.failure().is_some()) {
            Some(test) => {
                let hidden = if test.is_hidden { "hidden " } else { "" };
                let what = format!("the {hidden}test {}", test.name);
                (what, plain::test_message(test, |_| true))
            }
            None => ("its tests".into(), plain::step_message(verdict)),
        };
        let edition = self
            .edition
            .name
            .as_ref()
            .map_or(String::new(), |name| format!(" in edition {name}"));
        bail!(
            "the reference of {}{edition} fails {what}:\n{why}",
            verdict.step
        )
    }
}

/// Runs `work` once, and caches its result in `outcome`. If it fails, nothing can be graded.
fn once(outcome: &OnceLock<Result<(), String>>, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let result = outcome.get_or_init(|| work().map_err(|error| format!("{error:#}")));
    stop_if_interrupted()?;
    result
        .clone()
        .map_err(|error| anyhow!("nothing was graded, because {error}"))
}
