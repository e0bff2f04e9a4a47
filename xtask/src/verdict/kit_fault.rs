//! Faults of the kit that the judge finds. They are never a student's failure.

use crate::course::{KitPath, StepId, TrackName};

/// Why no verdict can be given. Its `Display` is in `report`.
#[derive(Debug)]
pub enum KitFault {
    /// The provided code does not compile, even with no answer in it.
    ProvidedCode {
        /// The track.
        track: TrackName,
        /// How to put back its root file, and the rest.
        remedies: [String; 2],
        /// The compiler's first error.
        error: String,
    },
    /// A step's tests do not compile against the stubs.
    Tests {
        /// The step.
        step: StepId,
        /// How to put them back. There is no way for hidden tests.
        remedy: Option<String>,
        /// The compiler's first error.
        error: String,
    },
    /// A question has no test.
    UntestedQuestion {
        /// The file that should have one.
        file: KitPath,
        /// The question's name.
        question: String,
    },
    /// A hidden test is in no question's module.
    StrayHiddenTest {
        /// Its name.
        test: String,
        /// The names of its step's questions.
        questions: Vec<String>,
    },
}
