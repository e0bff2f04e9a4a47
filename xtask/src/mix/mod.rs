//! A track's files, and mixes of them. A mix chooses, for each step, the student's file, the stub
//! (starting file) or the reference (model answer).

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
