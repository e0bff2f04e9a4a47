//! A track's files, and mixes of them: each step is the student's, a stub or the reference.

mod files;
mod git;
mod hidden;
mod shared;
mod tampering;
mod texts;
mod versions;

pub use files::{AnswerSet, OwnFile, StepFiles, TrackFiles, original, stub_of_step};
pub use shared::Texts;
pub use tampering::{Change, Tampered, copies_of_steps, tampered};
pub use versions::{Helpers, Mix, Version};
