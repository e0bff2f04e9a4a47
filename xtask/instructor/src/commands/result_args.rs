//! The options that `grade`, `merge` and `course grade` share.

use std::path::PathBuf;

use crate::formats::Locale;
use crate::gradebook::Permissions;
use crate::results::Choices;

#[derive(Debug, clap::Args)]
pub struct ResultArgs {
    /// The folder of results. Use the same one again, and only what changed is redone
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A CSV list of the students, with their logins and git handles, to add to roster.toml
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How your spreadsheet writes numbers, for grades.csv and a new adjustments.csv
    #[arg(long, value_enum)]
    locale: Option<Locale>,
    /// The language of the students' feedback, as in fr
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
    #[command(flatten)]
    pub exports: ExportArgs,
}

/// The options that a course's file does not replace.
#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// Moodle's grading worksheet or Canvas's gradebook export, to fill in a copy of
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// Which column of Canvas's gradebook to fill in, if it has several
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    #[command(flatten)]
    permissions: Permissions,
    /// Do not look for submissions that have the same code as the solutions, or as each other
    #[arg(long)]
    no_copies: bool,
    /// Look for them again
    #[arg(long, conflicts_with = "no_copies")]
    copies: bool,
    /// Also lay the class out for JPlag and Dolos
    #[arg(long)]
    pub similarity: bool,
}

impl ResultArgs {
    /// What these options say of the assignment.
    pub fn choices(&self) -> Choices {
        Choices {
            class_list: self.roster.clone(),
            locale: self.locale,
            language: self.lang.clone(),
            ..self.exports.choices()
        }
    }
}

impl ExportArgs {
    pub fn choices(&self) -> Choices {
        Choices {
            worksheet: self.worksheet.clone(),
            column: self.assignment.clone(),
            permissions: self.permissions,
            no_copies: (self.no_copies || self.copies).then_some(self.no_copies),
            ..Choices::default()
        }
    }
}
