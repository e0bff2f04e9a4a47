//! Reasons why a name that the student can see is missing from the build that is judged.

use serde::{Deserialize, Serialize};

use crate::course::KitPath;

/// The explanation of one "cannot find" error.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotFound {
    pub name: String,
    pub reason: Absence,
}

/// Why a name is not in the build.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    /// The name is in this step file, which does not compile and is replaced by its stub.
    StandIn(KitPath),
    /// The name is in this `helpers.rs`, in an item that does not compile.
    BrokenHelper(KitPath),
    /// The name is in a file that the instructor never receives.
    NotGraded {
        file: KitPath,
        /// The track's file of helpers, if it has one.
        helpers: Option<KitPath>,
    },
    /// The name is a private module of the provided code, which plain cargo's help suggests.
    Provided,
    /// The name is a crate that a step may not use.
    Crate,
}
