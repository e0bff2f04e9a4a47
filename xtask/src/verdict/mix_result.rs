//! What one mix gives: the facts from which verdicts are decided.

use serde::{Deserialize, Serialize};

use super::{QuestionVerdict, TestResult};
use crate::course::{Step, StepNumber};
use crate::toolchain::Compilation;

/// The two sets of tests. Each has its own program, so that nothing a student is shown comes
/// from a process that holds a hidden test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Suite {
    /// The kit's, which students can read.
    Open,
    /// The instructor's own.
    Hidden,
}

/// What the compiler makes of a mix.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// Its errors and warnings.
    pub compilation: Compilation,
    /// The public items of stubs that are changed or gone, each with its step.
    pub broken_signatures: Vec<(StepNumber, String)>,
}

impl Compiled {
    /// Whether the mix compiles.
    pub fn succeeded(&self) -> bool {
        self.compilation.succeeded()
    }
}

/// What the tests of one step give in one mix.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum StepRun {
    /// The mix does not compile.
    NoLibrary,
    /// It does, but this suite does not compile against it.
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
    /// The results with their questions. There are none if the tests did not run.
    pub fn questions<'a>(&self, step: &'a Step) -> Vec<QuestionVerdict<'a>> {
        let Self::Ran { questions, .. } = self else {
            return Vec::new();
        };
        let pairs = step.questions.iter().zip(questions.iter().cloned());
        pairs
            .map(|(question, tests)| QuestionVerdict::new(question, tests))
            .collect()
    }
}
