//! The result of one test.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Statement;
use crate::course::StepId;
use crate::toolchain::Location;

/// One test, run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestResult {
    /// Its path in the test crate.
    pub name: String,
    /// How it went.
    pub outcome: Outcome,
    /// If it failed, the rule that it was checking.
    pub rule: Option<Statement>,
    /// The functions that its rules are about.
    pub functions: BTreeSet<String>,
    /// What the code under test printed.
    pub printed: String,
    /// Whether it is one of the instructor's own, of which students learn only the outcome.
    pub is_hidden: bool,
    /// Whether it also passed in some run, which only its own step's code can explain.
    pub is_unsteady: bool,
}

/// How a test went.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It ran to its end, and all its rules held.
    Passed,
    /// It did not.
    Failed(Failure),
    /// It was not run, because an earlier test of its question ran away.
    Skipped,
}

/// A test's failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// What happened.
    pub cause: Cause,
    /// The line to look at.
    pub at: Option<Location>,
}

/// What happened in a test that failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The code gave a wrong result.
    Mismatch {
        /// What the rule asks for.
        expected: String,
        /// What the code did.
        actual: String,
    },
    /// It reached a `todo!()`, with this note.
    NotWritten(String),
    /// It reached the `todo!()` of this later step, which is a stub while an earlier one is judged.
    CallsLaterStep(StepId),
    /// It panicked, with this message.
    Panicked(String),
    /// It used up its processor time.
    Looped,
    /// It slept or was blocked for too long.
    Stalled,
    /// It printed more than the limit.
    PrintedTooMuch,
    /// It wrote more than the limit in files.
    WroteTooMuch,
    /// It allocated more than the limit.
    OutOfMemory,
    /// It overflowed its stack.
    StackOverflow,
    /// It read standard input.
    ReadInput,
    /// It ended the process with this code.
    Exited(i32),
    /// It printed a test runner's line of success, and maybe exited with this code.
    FakeSuccess(Option<i32>),
    /// The process died in some other way.
    Crashed(String),
}

impl Cause {
    /// Whether the code had to be stopped, so that running it again would only cost time.
    pub fn is_runaway(&self) -> bool {
        matches!(
            self,
            Self::Looped
                | Self::Stalled
                | Self::PrintedTooMuch
                | Self::WroteTooMuch
                | Self::OutOfMemory
        )
    }

    /// Whether a bad moment of the machine could have caused it. Such a result is never stored.
    pub fn may_be_the_machine(&self) -> bool {
        matches!(
            self,
            Self::Looped | Self::Stalled | Self::OutOfMemory | Self::Exited(_) | Self::Crashed(_)
        )
    }
}

impl TestResult {
    /// The failure, if it is one.
    pub fn failure(&self) -> Option<&Failure> {
        match &self.outcome {
            Outcome::Failed(failure) => Some(failure),
            Outcome::Passed | Outcome::Skipped => None,
        }
    }

    /// Whether it had to be stopped.
    pub fn ran_away(&self) -> bool {
        self.failure().is_some_and(|f| f.cause.is_runaway())
    }

    /// A test that was not run.
    pub fn skipped(name: &str) -> Self {
        Self {
            name: name.to_string(),
            outcome: Outcome::Skipped,
            rule: None,
            functions: BTreeSet::new(),
            printed: String::new(),
            is_hidden: false,
            is_unsteady: false,
        }
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, at: None }
    }
}
