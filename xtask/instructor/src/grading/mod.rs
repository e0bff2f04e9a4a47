//! Judging a class: each distinct submission once, in a process of its own, on every core.

mod fingerprint;
mod grader;
mod run;
mod store;
mod worker;

pub use fingerprint::Fingerprint;
pub use grader::{Grader, Origin};
pub use run::{CLASS_FILE, Judged, Run, SHARD_FILE, Shard};
pub use store::{OUTPUTS, Store};
pub use worker::{WORKER, work};
