//! Judging a class: each distinct submission once, in a process of its own, on every core.

mod advice;
mod edition_grader;
mod fingerprint;
mod grader;
mod run;
mod store;
mod worker;

pub use advice::{Advice, Finding};
pub use edition_grader::Origin;
pub use fingerprint::Fingerprint;
pub use grader::{Grader, Setup};
pub use run::{CLASS_FILE, Judged, Run, SHARD_FILE, Shard};
pub use store::{OUTPUTS, Store};
pub use worker::{WORKER, work};
