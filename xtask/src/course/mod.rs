//! The course: tracks (assignments), their steps (one file each), what each question is worth, and
//! where their files are.

mod kit;
pub mod layout;
mod manifest;
mod points;
mod scale;
mod target;
mod track;
mod variants;
mod versioned;

pub use kit::{Kit, damaged, remedy};
pub use layout::{KitPath, TrackPaths};
#[cfg(test)]
pub(crate) use manifest::tests::track_of;
pub use manifest::{check_name, parse as parse_manifest};
pub use points::Points;
pub use scale::Scale;
pub use target::{Target, squash};
pub use track::{DesignCheck, Hint, Question, Step, StepId, StepNumber, Track, TrackName};
pub use variants::{RightAnswer, Variants, WrongAnswer};
pub use versioned::parse_versioned;
