//! A student's own files besides the steps.

mod authors;
mod backups;
mod update;

pub use authors::{AUTHORS_FILES, Person, parse_authors};
pub use backups::Backups;
pub use update::{Update, UpdateNote, finish_update};
