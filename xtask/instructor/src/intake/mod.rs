//! From what the instructor downloaded to each submission's step files.
//!
//! Nothing is ever unpacked under a name that a student chose, and no link is followed, so no
//! path can lead outside. Inputs are only read.

mod archive;
mod class;
mod ignored;
mod lms;
mod node;
mod pick;
mod submission;

pub use class::{Class, Parcel};
pub use lms::{Platform, Sender};
pub use submission::{Intake, Note, Report, Submission, SubmissionId};
