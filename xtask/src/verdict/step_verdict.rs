//! A step's verdict: its status, the results of its questions, and the other steps to blame.
//!
//! A verdict holds no points and no sentence of the kit's tool, so it can be stored, and then shown
//! under any rubric and in any words.

use serde::{Deserialize, Serialize};

use super::{Absence, Cause, Doubt, Failure, NotFound, Outcome, TestResult};
use crate::course::{KitPath, Question, Step, StepId};
use crate::mix::Mix;
use crate::source::{Answer, Reason, Refusal, Wanted};
use crate::toolchain::{Abort, Diagnostic, Location};

/// Where a step stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Every question is earned.
    Passed,
    /// Some test fails.
    Failed,
    /// The file is still its stub, or its blank page.
    NotStarted,
    /// No test could run: see [`Fault`].
    CompileError,
    /// The step could not be tested on its own merits: nothing can replace a step that it needs.
    Blocked,
}

/// Why a step's tests could not run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Fault {
    /// The file does not exist.
    Missing,
    /// The file holds no code.
    Empty,
    /// The file uses something that a step may not.
    Refused(Refusal),
    /// These public items of the stub are missing or changed.
    Signatures(Vec<Wanted>),
    /// The compiler rejects the file.
    Errors(Vec<Diagnostic>),
    /// The build fails without a compiler error.
    Aborted(Abort),
    /// The hidden tests do not compile against the file. The errors are withheld, since they would
    /// quote those tests.
    HiddenTests,
}

impl Fault {
    /// The lines to look at. `file` is the file that has this fault.
    pub fn places(&self, file: &str) -> Vec<Location> {
        let at = |line| Location::new(file, line);
        match self {
            Self::Errors(errors) => errors.iter().filter_map(|it| it.at.clone()).collect(),
            Self::Signatures(items) => items.iter().filter_map(|it| it.line).map(at).collect(),
            Self::Refused(refusal) if refusal.reason != Reason::TooLarge => vec![at(refusal.line)],
            _ => Vec::new(),
        }
    }
}

/// The results of one question, from the build that decided it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QuestionVerdict {
    /// The question's name in `track.toml`.
    pub name: String,
    /// Empty if the tests could not run.
    pub tests: Vec<TestResult>,
    /// The mix that gave these results, so that a test can be rerun there.
    #[serde(skip)]
    pub decided_in: Option<Mix>,
}

/// The verdict on one step.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StepVerdict {
    pub step: StepId,
    /// The file that was judged.
    pub file: KitPath,
    pub status: Status,
    /// Set when the status is [`Status::CompileError`].
    pub fault: Option<Fault>,
    /// One for each of the step's questions, in order.
    pub questions: Vec<QuestionVerdict>,
    /// The compiler's messages about the file, if they did not keep the tests from running.
    pub diagnostics: Vec<Diagnostic>,
    /// The explanations of the file's "cannot find" errors.
    pub not_found: Vec<NotFound>,
    /// Other steps that block this one, or that break it with the student's own files although it
    /// earns the points in another mix.
    pub held_back_by: Vec<StepId>,
    /// Reasons for a person to look at the step.
    pub doubts: Vec<Doubt>,
}

impl QuestionVerdict {
    pub fn new(question: &Question, tests: Vec<TestResult>) -> Self {
        Self {
            name: question.name.clone(),
            tests,
            decided_in: None,
        }
    }

    /// Whether the question has tests and they all passed.
    pub fn is_earned(&self) -> bool {
        let passed = |test: &TestResult| test.outcome == Outcome::Passed;
        !self.tests.is_empty() && self.tests.iter().all(passed)
    }

    pub fn failed_tests(&self) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(|test| test.failure().is_some())
    }

    /// Whether any test was stopped at a limit.
    pub fn ran_away(&self) -> bool {
        self.tests.iter().any(TestResult::ran_away)
    }

    /// Whether any test passed in one run and failed in another.
    pub fn is_unsteady(&self) -> bool {
        self.tests.iter().any(|test| test.is_unsteady)
    }

    /// The failing test that best explains the question's loss: the one that ended the run,
    /// or else the first.
    pub fn main_failure(&self) -> Option<(&TestResult, &Failure)> {
        let failed = || (self.tests.iter()).filter_map(|test| Some((test, test.failure()?)));
        let runaway = failed().find(|(_, failure)| failure.cause.is_runaway());
        runaway.or_else(|| failed().next())
    }
}

impl StepVerdict {
    /// The verdict before any test has run. It is final unless `answer` is [`Answer::Written`].
    pub fn untested(step: &Step, file: &KitPath, answer: &Answer) -> Self {
        let fault = match answer {
            Answer::Missing => Some(Fault::Missing),
            Answer::Empty => Some(Fault::Empty),
            Answer::Refused(refusal) => Some(Fault::Refused(refusal.clone())),
            Answer::Untouched | Answer::Written => None,
        };
        let untried = |question| QuestionVerdict::new(question, Vec::new());
        Self {
            step: step.id.clone(),
            file: file.clone(),
            status: match fault {
                Some(_) => Status::CompileError,
                None => Status::NotStarted,
            },
            fault,
            questions: step.questions.iter().map(untried).collect(),
            diagnostics: Vec::new(),
            not_found: Vec::new(),
            held_back_by: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// The lines that keep the step from compiling.
    pub fn errors_at(&self) -> Vec<Location> {
        let fault = self.fault.as_ref();
        fault.map_or(Vec::new(), |fault| fault.places(&self.file))
    }

    /// Whether a busy machine could have cost the step a point.
    pub fn may_be_the_machine(&self) -> bool {
        let mut failures = self.tests().filter_map(TestResult::failure);
        matches!(
            self.fault,
            Some(Fault::Aborted(Abort::Crashed | Abort::TooHeavy))
        ) || failures.any(|failure| failure.cause.may_be_the_machine())
    }

    /// Whether every question is earned.
    pub fn is_complete(&self) -> bool {
        self.questions.iter().all(QuestionVerdict::is_earned)
    }

    /// Whether the step was started and is known not to be right.
    pub fn is_wrong(&self) -> bool {
        matches!(self.status, Status::Failed | Status::CompileError)
    }

    /// The file to fix first: this step's, unless it lacks a name because another file is broken.
    pub fn file_to_edit(&self) -> &KitPath {
        let broken = self.not_found.iter().find_map(|found| match &found.reason {
            Absence::BrokenHelper(file) | Absence::StandIn(file) => Some(file),
            _ => None,
        });
        broken.unwrap_or(&self.file)
    }

    /// Every test that ran or was skipped.
    pub fn tests(&self) -> impl Iterator<Item = &TestResult> {
        self.questions.iter().flat_map(|question| &question.tests)
    }

    /// The failure that best sums the step up. A mistake says more than a `todo!()`.
    pub fn main_failure(&self) -> Option<&Failure> {
        let failures = self
            .questions
            .iter()
            .filter_map(|q| Some(q.main_failure()?.1));
        failures.min_by_key(|failure| {
            let unwritten = matches!(failure.cause, Cause::NotWritten(_));
            (!failure.cause.is_runaway(), unwritten)
        })
    }
}
