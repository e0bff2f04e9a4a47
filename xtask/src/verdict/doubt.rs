//! What the judge cannot settle by itself.

use serde::{Deserialize, Serialize};

use crate::course::{KitPath, StepId};
use crate::toolchain::Location;

/// A reason for a person to look at a step. It changes no points.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Doubt {
    /// It loses points, and could not be tried without the student's code in another step.
    DependsOn {
        /// That step.
        step: StepId,
    },
    /// It does not compile because of a helper, which other steps may lose their points for too.
    BrokenHelper {
        /// The file of helpers.
        file: KitPath,
    },
    /// A test passed in one run, and failed in another.
    RunsDisagree,
    /// A test failed on something that the sandbox refuses.
    Confinement,
    /// It uses files, processes, the environment or the network.
    Outside {
        /// The module of the standard library.
        name: String,
        /// Its first use.
        at: Location,
    },
    /// Through another file, it uses the library's version of what it should write.
    Library {
        /// The method or the type.
        name: String,
        /// Its use.
        at: Location,
    },
}
