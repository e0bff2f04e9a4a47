//! Runs the tests on mixes, and decides what each step has earned.

#[path = "../../../tests/harness/src/event.rs"]
mod event;
mod explain;
mod judge;
mod model;
mod outcome;
mod remembered;
mod runner;
mod suites;

pub use event::Statement;
pub use judge::{News, judge, judge_afresh};
pub use model::{Fault, QuestionVerdict, Status, StepVerdict};
pub use outcome::{Cause, Failure, Outcome, TestResult};
pub use runner::{CPU_LIMIT, IDLE_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT, Runner};
