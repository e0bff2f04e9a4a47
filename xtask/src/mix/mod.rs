//! A track's files, and mixes of them: each step is the student's, a stub or the reference.

mod files;
mod hidden;
mod tampering;
mod texts;
mod versions;

pub use files::{AnswerSet, OwnFile, StepFiles, Texts, TrackFiles};
pub use tampering::{Tampered, tampered};
pub use versions::{Mix, Version};
