//! Errors in the kit itself that the judge finds. They never count against a student.

use crate::course::{KitPath, StepId, TrackName};

/// Why no step can be judged. The `Display` implementation is in `report`.
#[derive(Debug)]
pub enum KitFault {
    /// The provided code does not compile, even with no answer in it.
    ProvidedCode {
        track: TrackName,
        /// How to restore the library's root file, and the rest of the provided code.
        remedies: [String; 2],
        /// The compiler's first error.
        error: String,
    },
    /// A step's tests do not compile against the stubs.
    Tests {
        step: StepId,
        /// How to restore the tests. `None` for hidden tests.
        remedy: Option<String>,
        /// The compiler's first error.
        error: String,
    },
    /// A question has no test.
    UntestedQuestion {
        /// The test file that should have one.
        file: KitPath,
        question: String,
    },
    /// A hidden test is in no question's module.
    StrayHiddenTest {
        test: String,
        /// The names of the step's questions.
        questions: Vec<String>,
    },
}
