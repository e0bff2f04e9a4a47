//! Menagerie's grader. It never links student code: it compiles and runs it apart.
//!
//! Each module below imports only from those listed before it.
//!
//! | layer | job |
//! |---|---|
//! | [`course`] | the kit's tracks, steps and points |
//! | [`source`] | reading one step file: its stub, its tokens, its public items |
//! | [`process`] | running a program under limits |
//! | [`toolchain`] | calling `cargo` and `rustc` |
//! | [`swap`] | building a mix of student files, stubs and references |
//! | [`verdict`] | running the tests and deciding what is earned |
//! | [`report`] | saying it, to a person or as JSON |
//! | [`book`] | building the book |
//! | [`commands`] | one module for each `cargo xtask` command |

pub mod book;
pub mod commands;
pub mod course;
pub mod process;
pub mod report;
pub mod source;
pub mod swap;
pub mod toolchain;
pub mod verdict;
