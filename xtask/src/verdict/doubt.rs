//! Doubts: what the judge cannot settle about a step, and flags for a person.

use serde::{Deserialize, Serialize};

use crate::course::{KitPath, StepId};
use crate::toolchain::Location;

/// A reason for a person to look at a step. It changes no points.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Doubt {
    /// The step loses points, and could not be tested without the student's code in another step.
    DependsOn { step: StepId },
    /// The step does not compile because of a broken helper, which may cost other steps too.
    BrokenHelper {
        /// The path of `helpers.rs`.
        file: KitPath,
    },
    /// A test passed in one run, and failed in another.
    RunsDisagree,
    /// A test failed on something that the sandbox refuses.
    Confinement,
    /// The step uses files, processes, the environment or the network.
    Outside {
        /// The module of the standard library.
        name: String,
        /// The module's first use.
        at: Location,
    },
    /// The step asks for something that `std` already has, such as a sort, and the answer reaches
    /// `std`'s version through another of the student's files.
    Library {
        /// The library's method or type.
        name: String,
        at: Location,
    },
}
