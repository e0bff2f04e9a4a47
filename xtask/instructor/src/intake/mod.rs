//! Intake: finds the submissions in what the instructor downloaded, and reads their step files.
//!
//! Nothing is ever unpacked under a name that a student chose, and no link is followed, so no path
//! can lead outside. Inputs are only read.

mod archive;
mod class;
mod clone;

mod download;
mod git;
mod ignored;
mod layout;
pub mod lms;
mod node;
mod passed_over;
mod pick;
mod reader;
mod submission;
mod unpacker;
mod walk;

pub use class::{Class, RawSubmission};
pub use layout::Layout;
pub use lms::{Platform, Sender, is_default_group, without_files};
pub use pick::is_same_code;
pub use reader::Intake;
pub use submission::{
    CloneDue, Commit, Concern, Input, Note, Report, SentFile, Submission, SubmissionId,
};
pub use unpacker::{UNPACKER, unpack};
