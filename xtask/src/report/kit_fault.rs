//! The words for a fault of the kit.

use std::fmt;

use crate::verdict::KitFault;

impl fmt::Display for KitFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ProvidedCode {
                track,
                remedies: [root, rest],
                error,
            } => write!(
                f,
                "the provided code of {track} does not compile, even without your steps. Was it \
                 edited by accident? To put it back and keep your steps, {root}, and {rest}.\n\n{error}"
            ),
            Self::Tests {
                step,
                remedy: Some(remedy),
                error,
            } => write!(
                f,
                "the tests of {step} do not compile, even without your code. Were they edited by \
                 accident? To put them back, {remedy}.\n\n{error}"
            ),
            Self::Tests {
                step,
                remedy: None,
                error,
            } => {
                write!(f, "the hidden tests of {step} do not compile:\n\n{error}")
            }
            Self::UntestedQuestion { file, question } => write!(
                f,
                "{file} has no test in `mod {question}`. Was it edited by accident?"
            ),
            Self::StrayHiddenTest { test, questions } => write!(
                f,
                "the hidden test {test} is in no question. Put it in `mod {}`.",
                questions.join("` or `mod ")
            ),
        }
    }
}

impl std::error::Error for KitFault {}
