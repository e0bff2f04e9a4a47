//! The swap: builds of a track in which each step is the student's, a stub or the reference.
//!
//! Every mix is staged in a folder of its own under the target directory. Nothing here writes
//! to `exercises/`.

mod files;
mod mix;
mod narrow;
mod stage;
mod tampering;

mod warm;
mod workshop;

pub use files::{Answers, Playground, StepFiles, TrackFiles};
pub use mix::{Mix, Version};
pub use narrow::largest_that_compiles;
pub use tampering::{Tampered, tampered};

pub use workshop::{Build, Purpose, Suite, TestProgram, Workshop};
