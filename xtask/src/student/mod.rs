//! A student's own files besides the steps: `AUTHORS`, the written report, and backups.

mod authors;
mod backups;
mod report_template;

pub use authors::{AUTHORS_FILES, Person, parse_authors};
pub use backups::{Backups, MOST_CHECKED};
pub use report_template::ReportTemplates;
