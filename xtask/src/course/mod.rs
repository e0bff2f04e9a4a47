//! The course: tracks, their steps, and what each question is worth.

mod atomic;
mod authors;
mod backups;
mod kit;
mod manifest;
mod points;
mod target;
mod track;
mod update;
mod variants;
mod versioned;

pub use atomic::write_atomically;
pub use authors::{AUTHORS_FILES, Person, parse_authors};
pub use backups::Backups;
pub use kit::{Kit, PRISTINE, remedy};
pub use points::Points;
pub use target::Target;
pub use track::{Question, Step, StepId, StepNumber, Track, TrackName};
pub use update::{UPDATE_MARK, finish_update};
pub use variants::{RightAnswer, Variants, WrongAnswer};
pub use versioned::parse_versioned;
