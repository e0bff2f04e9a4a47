//! What `cargo xtask play` tells a front end. The grader includes this same file.

use serde::{Deserialize, Serialize};

/// The variable that holds a list of [`StepCredit`]s, as JSON.
pub const STEPS_VARIABLE: &str = "MENAGERIE_STEPS";
/// The variable that is set when that list has only the steps that are handed out.
pub const PARTIAL_VARIABLE: &str = "MENAGERIE_PARTIAL";

/// Who wrote a step. The order goes from the least to the most the student's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Author {
    /// Nobody yet: calling it would reach a `todo!()`.
    Unwritten,
    /// The kit.
    Reference,
    /// The student.
    Student,
}

/// One step of the track, as its manifest has it, and whose code it runs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StepCredit {
    /// Its name in the manifest.
    pub name: String,
    /// Its id, for `cargo xtask check`.
    pub id: String,
    /// The student's file.
    pub file: String,
    /// The names of the earlier steps that it builds on.
    pub needs: Vec<String>,
    /// Who wrote the code that runs.
    pub author: Author,
    /// Why that is not the student, although they have started it.
    pub left_out: Option<LeftOut>,
}

/// Why a step that was started is not in the game.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum LeftOut {
    /// It is not finished.
    HasTodo,
    /// It does not compile there.
    DoesNotCompile,
}

impl Author {
    /// Every author, from the most to the least the student's.
    pub const ALL: [Self; 3] = [Self::Student, Self::Reference, Self::Unwritten];
}
