//! The course: tracks, their steps, and what each question is worth.

mod atomic;
mod authors;
mod backups;
mod kit;
mod manifest;
mod points;
mod target;
mod track;
mod variants;

pub use atomic::write_atomically;
pub use authors::{Person, parse_authors};
pub use backups::Backups;
pub use kit::{Kit, PRISTINE, remedy};
pub use points::Points;
pub use target::Target;
pub use track::{Question, Step, StepId, StepNumber, Track, TrackName};
pub use variants::{RightAnswer, Variants, WrongAnswer};
