//! Menagerie's grader. Student code is never linked in: it is compiled and run as its own program.
//!
//! A *track* is an assignment, and a *step* is one file of a track. A step's *stub* is that file
//! before any work, and its *reference* is the model answer. A *mix* chooses the student's file,
//! the stub or the reference for each step. A step's *verdict* is decided from several mixes.
//!
//! Each module below imports only from those listed before it.
//!
//! | layer | job |
//! |---|---|
//! | [`disk`] | writing and listing files, and their digests |
//! | [`course`] | the kit's tracks, steps and points, and where their files are |
//! | [`student`] | a student's own files besides the steps: `AUTHORS`, the report, backups |
//! | [`source`] | reading one step file: its stub, its tokens, its public items |
//! | [`process`] | running a program under limits |
//! | [`cache`] | what is kept between commands to save time, within a bound |
//! | [`toolchain`] | calling `cargo` and `rustc` |
//! | [`mix`] | a track's files, and the choice of a version for each step |
//! | [`verdict`] | results and verdicts, as data |
//! | [`policy`] | which mixes to try, who is to blame, and each step's status |
//! | [`builder`] | compiling mixes |
//! | [`runner`] | running their tests |
//! | [`judge`] | answering the policy from stored results, or else from a build |
//! | [`report`] | putting verdicts into words, for a person or as JSON |
//! | [`commands`] | one module for each `cargo xtask` command |

pub mod builder;
pub mod cache;
pub mod commands;
pub mod course;
pub mod disk;
pub mod judge;
pub mod mix;
mod policy;
pub mod process;
pub mod report;
mod runner;
pub mod source;
pub mod student;
pub mod toolchain;
pub mod verdict;
