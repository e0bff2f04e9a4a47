//! The progress reports that the judge sends while it works.

use super::StepVerdict;
use crate::course::Step;

/// An event to show to a waiting user.
#[derive(Debug)]
pub enum Progress<'a> {
    /// Cargo is building the kit's libraries.
    Libraries { done: usize, total: usize },
    /// The judge is starting on this step.
    Step(&'a Step),
    /// A provisional verdict: the step fails with the student's own files, and more builds follow.
    FirstResult(&'a StepVerdict),
}
