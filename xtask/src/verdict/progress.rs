//! What the judge tells while it works.

use super::StepVerdict;
use crate::course::Step;

/// Something that a person who waits may want to see.
#[derive(Debug)]
pub enum Progress<'a> {
    /// Cargo is building the kit's libraries.
    Libraries {
        /// How many crates are built.
        done: usize,
        /// How many there are.
        total: usize,
    },
    /// This step's turn has come.
    Step(&'a Step),
    /// This step fails in the student's own game, and its verdict takes more builds.
    FirstResult(&'a StepVerdict<'a>),
}
