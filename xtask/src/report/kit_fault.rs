//! The error messages for a [`KitFault`]: a problem in the provided code or the tests, and not in
//! the student's steps.

use std::fmt;

use user_text::tr;

use crate::verdict::KitFault;

impl fmt::Display for KitFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ProvidedCode {
                track,
                remedies: [root, rest],
                error,
            } => f.write_str(&tr!(
                "the provided code of {track} does not compile, even without your steps. Was it \
                 edited by accident? What follows leaves your steps alone.\n{root}\n{rest}\n\n{error}",
                track = track,
                root = root,
                rest = rest,
                error = error
            )),
            Self::Tests {
                step,
                remedy: Some(remedy),
                error,
            } => f.write_str(&tr!(
                "the tests of {step} do not compile, even without your code. Were they edited by \
                 accident? {remedy}\n\n{error}",
                step = step,
                remedy = remedy,
                error = error
            )),
            Self::Tests {
                step,
                remedy: None,
                error,
            } => {
                write!(f, "the hidden tests of {step} do not compile:\n\n{error}")
            }
            Self::UntestedQuestion { file, question } => f.write_str(&tr!(
                "{file} has no test in `mod {question}`. Was it edited by accident?",
                file = file,
                question = question
            )),
            Self::StrayHiddenTest { test, questions } => write!(
                f,
                "the hidden test {test} is in no question. Put it in `mod {}`.",
                questions.join("` or `mod ")
            ),
        }
    }
}

impl std::error::Error for KitFault {}
