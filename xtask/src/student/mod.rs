//! A student's own files besides the steps.

mod authors;
mod backups;
mod report_template;
mod update;

pub use authors::{AUTHORS_FILES, Person, parse_authors};
pub use backups::Backups;
pub use report_template::ReportTemplates;
pub use update::{Update, UpdateNote, finish_update};
