//! What `cargo xtask play` tells a front end. The grader includes this same file.

use serde::{Deserialize, Serialize};

/// The environment variable that holds a list of [`StepCredit`]s, as JSON.
pub const STEPS_VARIABLE: &str = "MENAGERIE_STEPS";
/// The environment variable that is set when only some of the track's steps are handed out.
pub const PARTIAL_VARIABLE: &str = "MENAGERIE_PARTIAL";

/// Who wrote a step. The order goes from the least to the most the student's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Author {
    /// Nobody yet: calling it would reach a `todo!()`.
    Unwritten,
    /// The kit's solution.
    Reference,
    /// The student.
    Student,
}

/// One step of the track, as its manifest has it, and whose code it runs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StepCredit {
    /// The step's name in `track.toml`.
    pub name: String,
    /// The step's id, as `cargo xtask check` takes it.
    pub id: String,
    /// The path of the student's file for this step.
    pub file: String,
    /// The names of the earlier steps that this one builds on.
    pub needs: Vec<String>,
    /// Who wrote the code that runs.
    pub author: Author,
    /// Why the student's code is not used, although they have started the step.
    pub left_out: Option<LeftOut>,
}

/// Why a step that was started is not in the game.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum LeftOut {
    /// The step still has a `todo!()`.
    HasTodo,
    /// The step does not compile in the game.
    DoesNotCompile,
}

impl Author {
    /// Every author, from the most to the least the student's.
    pub const ALL: [Self; 3] = [Self::Student, Self::Reference, Self::Unwritten];
}
