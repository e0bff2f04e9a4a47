//! The instructor's commands, run for real on classes that the tests make.

mod adjustments;
mod ci;
mod clones;
#[cfg(target_os = "linux")]
mod confinement;
mod doubts;
mod exports;
mod fixture;
mod forms;
mod git;
mod git_guards;
mod handout;
mod helpers;
mod instructors_kit;
#[cfg(target_os = "linux")]
mod limits;
mod platforms;
mod release;
#[path = "../../../tests/cli/run.rs"]
mod run;
mod runs;
mod updates;
mod weeks;
