//! Finds the submissions that have the same code as a solution, or as another submission.
//!
//! Each answer is reduced to a hash of its tokens, so the class is compared through a hash table,
//! never pair by pair. Nothing here is fuzzy, and nothing changes a mark.

mod answers;
mod compare;
mod earlier;
mod form;
mod known;
mod names;
mod order;
mod sources;
#[cfg(test)]
mod tests;

pub use answers::{Answers, Work};
pub use compare::{Copies, Match, SharedMistake, SharedStep, Source};
pub use earlier::{Author, EarlierWork};
pub use known::FormCache;
pub use sources::{Solution, Sources, StepSources};
