//! Names that exist for the student, and not in the build that is judged.

use serde::{Deserialize, Serialize};

use crate::course::KitPath;

/// The reason behind one "cannot find" of the compiler.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotFound {
    /// What it cannot find.
    pub name: String,
    /// Why.
    pub reason: Absence,
}

/// Why a name is not in the build.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    /// It is in this step file, which does not compile, so that its stub stands in for it.
    StandIn(KitPath),
    /// It is in this file of helpers, and does not compile there.
    BrokenHelper(KitPath),
    /// It is in a file that the instructor never receives.
    NotGraded {
        /// That file.
        file: KitPath,
        /// The track's file of helpers, if it has one.
        helpers: Option<KitPath>,
    },
    /// It is a private module of the provided code, which plain cargo's help names.
    Provided,
    /// It is a crate that a step may not use.
    Crate,
}
