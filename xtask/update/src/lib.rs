//! Updates a hand-out (a student's copy of the kit), from an update or from a newer whole hand-out.
//!
//! An update is a whole hand-out, without the files that students edit and the vendored crates that
//! they already have. Installing one creates the student's files that are missing, renews those
//! that are untouched, and replaces the kit's own files. A replaced file that may hold an edit is
//! first copied to `.menagerie/replaced`.

mod crates;
mod disk;
mod fit;
mod install;
mod list;
mod pending;
mod source;

pub use crates::{USE_VENDOR, VENDOR, crate_of};
pub use disk::rename;
pub use fit::{is_mixed, newer_folder};
pub use install::Changes;
pub use list::{FileList, LIST, PRISTINE, STAMP};
pub use pending::{FOLDER, finish, is_pending, is_stand_in};
pub use source::{MOST_BYTES, Update};

/// The workspace's manifest.
const WORKSPACE: &str = "Cargo.toml";
/// The versions of all crates.
const LOCK_FILE: &str = "Cargo.lock";
/// The folder for the tool's per-student state, such as backups. It is never handed out.
const STATE: &str = ".menagerie";
