//! The course: tracks, their steps, and what each question is worth.

mod atomic;
mod kit;
mod manifest;
mod points;
mod target;
mod track;

pub use atomic::write_atomically;
pub use kit::Kit;
pub use points::Points;
pub use target::Target;
pub use track::{Question, Step, StepId, StepNumber, Track, TrackName};
