//! The results of compiling and testing one mix (one version of each step). A step's verdict is
//! decided from several of these.

use serde::{Deserialize, Serialize};

use super::{QuestionVerdict, TestResult};
use crate::course::{Step, StepNumber};
use crate::toolchain::Compilation;

/// The two sets of tests. Each has its own program, so that nothing a student is shown comes
/// from a process that holds a hidden test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Suite {
    /// The kit's tests, which students can read.
    Open,
    /// The instructor's extra tests, which students cannot read.
    Hidden,
}

/// The result of compiling a mix.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Compiled {
    pub compilation: Compilation,
    /// The public items of stubs that are changed or gone, each with its step.
    pub broken_signatures: Vec<(StepNumber, String)>,
}

impl Compiled {
    pub fn succeeded(&self) -> bool {
        self.compilation.succeeded()
    }
}

/// The result of running one step's tests in one mix.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum StepRun {
    /// The mix does not compile.
    NoLibrary,
    /// The mix compiles, but this suite does not compile against it.
    NoTests(Suite, Compilation),
    /// The tests ran.
    Ran {
        /// The results of each question, in order.
        questions: Vec<Vec<TestResult>>,
        /// The tests that are in no question's module, and so were not run.
        strays: Vec<(Suite, String)>,
    },
}

impl StepRun {
    /// Pairs the results with the questions of `step`. Empty if the tests did not run.
    pub fn questions(&self, step: &Step) -> Vec<QuestionVerdict> {
        let Self::Ran { questions, .. } = self else {
            return Vec::new();
        };
        let pairs = step.questions.iter().zip(questions.iter().cloned());
        pairs
            .map(|(question, tests)| QuestionVerdict::new(question, tests))
            .collect()
    }
}
