//! The instructor's commands, run for real on classes that the tests make.

mod adjustments;
mod archives;
mod authors;
mod blank;
mod book;
mod by_hand;
mod canvas;
mod ci;
mod clones;
#[cfg(target_os = "linux")]
mod confinement;
mod copies;
mod doubts;
mod downloads;
mod editions;
mod exports;
mod fixture;
mod forms;
mod french;
mod git;
mod git_guards;
#[cfg(target_os = "linux")]
mod gradescope;
mod handout;
mod helpers;
mod instructors_kit;
#[path = "../../../tests/cli/kit_copy.rs"]
mod kit_copy;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod manual;
mod moodle_site;
mod own_track;
mod passed_over;
mod platforms;
mod regrading;
mod release;
#[path = "../../../tests/cli/run.rs"]
mod run;
mod runs;
mod students;
mod term;
mod updates;
mod weeks;
mod written_half;
