//! The result of one test.

use std::collections::BTreeSet;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Statement;
use crate::course::StepId;
use crate::toolchain::Location;

/// The result of running, or skipping, one test. A class stores hundreds for each student, so empty
/// fields are left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestResult {
    /// The test's path in the test crate.
    pub name: String,
    pub outcome: Outcome,
    /// The rule that the test was checking, if it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Statement>,
    /// The functions that the test's rules are about.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub functions: BTreeSet<String>,
    /// What the code under test printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// Whether this is a hidden test, of which students learn only the outcome.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_hidden: bool,
    /// Whether the test also passed in some run, and only its own step's code can explain that.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_unsteady: bool,
}

/// How a test went.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The test ran to its end, and all its rules held.
    Passed,
    Failed(Failure),
    /// The test was not run, because an earlier test of its question was stopped at a limit.
    Skipped,
}

/// Why and where a test failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    /// The line to look at.
    pub at: Option<Location>,
}

/// What happened in a test that failed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cause {
    /// The code gave a wrong result.
    Mismatch {
        /// What the rule asks for.
        expected: String,
        /// What the code did.
        actual: String,
    },
    /// The code reached a `todo!()` with this message.
    NotWritten(String),
    /// The code reached a `todo!()` of this later step, which is a stub while an earlier one is
    /// judged.
    CallsLaterStep(StepId),
    /// The code panicked with this message.
    Panicked(String),
    /// The test used up its processor time.
    Looped,
    /// The test slept or was blocked for too long.
    Stalled,
    /// The test's output exceeded the limit.
    PrintedTooMuch,
    /// The test's files exceeded the limit.
    WroteTooMuch,
    /// The test's heap exceeded the limit.
    OutOfMemory,
    StackOverflow,
    /// The code read standard input.
    ReadInput,
    /// The code ended the process with this exit code.
    Exited(i32),
    /// The code printed a test runner's line of success, and perhaps exited with this code.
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

    /// Whether a busy machine could have caused this failure. The judge never caches such a result.
    pub fn may_be_the_machine(&self) -> bool {
        matches!(
            self,
            Self::Looped | Self::Stalled | Self::OutOfMemory | Self::Exited(_) | Self::Crashed(_)
        )
    }
}

impl TestResult {
    pub fn failure(&self) -> Option<&Failure> {
        match &self.outcome {
            Outcome::Failed(failure) => Some(failure),
            Outcome::Passed | Outcome::Skipped => None,
        }
    }

    /// The student's line to look at, if the test failed.
    pub fn failed_at(&self) -> Option<&Location> {
        self.failure()?.at.as_ref()
    }

    /// Whether the test was stopped at a limit.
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
