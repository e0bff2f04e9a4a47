//! The instructor's half of Menagerie. It judges with the code of `cargo xtask check`.
//!
//! Each module below imports only from `xtask` and from those listed before it.
//!
//! | layer | job |
//! |---|---|
//! | [`formats`] | marks, names, spreadsheets, archives and digests |
//! | [`rubric`] | the instructor's points and scale |
//! | [`handout`] | the students' copy of the kit |
//! | [`commands`] | one module for each command |

pub mod commands;
pub mod formats;
pub mod handout;
pub mod rubric;
