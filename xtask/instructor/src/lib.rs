//! The instructor's half of Menagerie. It judges with the code of `cargo xtask check`.
//!
//! Each module below imports only from `xtask` and from those listed before it.
//!
//! | layer | job |
//! |---|---|
//! | [`formats`] | marks, names, spreadsheets, archives and digests |
//! | [`rubric`] | the instructor's points and scale |
//! | [`editions`] | the versions of an exam, each rendered as an ordinary track |
//! | [`translation`] | students' text in other languages |
//! | [`oral`] | the questions for an oral, and each student's share of them |
//! | [`book`] | building the book, with rustdoc's pages |
//! | [`verify`] | proving that a track is sound |
//! | [`handout`] | the students' copy of the kit |
//! | [`sandbox`] | confining the compiler and the tests |
//! | [`intake`] | finding submissions, and their step files |
//! | [`grading`] | judging them, and keeping the verdicts |
//! | [`copies`] | finding the submissions that have the same code |
//! | [`gradebook`] | the roster, the instructor's decisions, and the marks |
//! | [`export`] | writing those out |
//! | [`results`] | a folder of results, from one run to the next |
//! | [`review`] | the page for marking by hand |
//! | [`term`] | a whole course, from one file |
//! | [`scaffold`] | a new track or step |
//! | [`commands`] | one module for each command |

mod book;
pub mod commands;
pub mod copies;
pub mod editions;
mod export;
pub mod formats;
pub mod gradebook;
pub mod grading;
pub mod handout;
pub mod intake;
pub mod oral;
pub mod results;
mod review;
pub mod rubric;
pub mod sandbox;
mod scaffold;
pub mod term;
pub mod translation;
pub mod verify;
