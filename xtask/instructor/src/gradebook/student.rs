//! One person of the class, with their own mark.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Marks;
use super::adjustments::Adjustment;
use crate::formats::Mark;
use crate::intake::Note;

/// One row of `grades.csv`.
#[derive(Debug, Default)]
pub struct Student {
    /// Their name, or the submission's if it names nobody.
    pub name: String,
    /// Their login, if an `AUTHORS` or the worksheet gives it.
    pub login: String,
    /// The platform's number for them.
    pub number: Option<u64>,
    /// The place of their row in the worksheet.
    pub row: Option<usize>,
    /// The place of their submission in the gradebook.
    pub entry: Option<usize>,
    /// Whether the platform or the folder's name says that it is theirs, and not only `AUTHORS`.
    pub is_sender: bool,
    /// Their marks, if they have any.
    pub marks: Option<Marks>,
    /// Whether the instructor has recorded them as absent.
    pub is_absent: bool,
    /// The instructor's comment.
    pub comment: String,
    /// The comments that earlier runs had for them.
    pub earlier_comments: Vec<String>,
    /// How late their work is.
    pub lateness: Option<String>,
    /// What to write in their row of the worksheet, unless it is to be left as it is.
    pub grade: Option<Mark>,
    /// The notes on a student who has no submission to carry them.
    pub notes: Vec<Note>,
    /// What `adjustments.csv` has for them, in their own row or their submission's.
    pub typed: Adjustment,
    /// Everything that may be their login, in lower case.
    pub(super) accounts: Vec<String>,
    /// A login that their own line in `AUTHORS` has, and that the worksheet says is not theirs.
    pub(super) mistyped_login: Option<String>,
    /// The other submissions that name them, each with the name that it gives.
    pub(super) also_in: Vec<(usize, String)>,
}

/// Where a student or a submission stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// There is a mark.
    Graded,
    /// There is a submission, which could not be judged.
    Ungraded,
    /// There is no submission, and the instructor has decided nothing yet.
    Missing,
    /// The instructor has recorded an absence.
    Absent,
}

impl Student {
    /// Where they stand.
    pub fn standing(&self) -> Standing {
        match (&self.marks, self.entry) {
            _ if self.is_absent => Standing::Absent,
            (Some(_), _) => Standing::Graded,
            (None, Some(_)) => Standing::Ungraded,
            (None, None) => Standing::Missing,
        }
    }

    /// Their mark with its bonus.
    pub fn total(&self) -> Option<Mark> {
        self.marks.as_ref().map(Marks::total)
    }

    /// Their name, and all that may be their login.
    pub(super) fn known_as(&self) -> Vec<&str> {
        self.accounts
            .iter()
            .chain([&self.name])
            .map(String::as_str)
            .collect()
    }

    /// Their name, with what tells them from a namesake.
    pub fn label(&self) -> String {
        match self.login.as_str() {
            "" => self.name.clone(),
            login => format!("{} ({login})", self.name),
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Graded => "graded",
            Self::Ungraded => "ungraded",
            Self::Missing => "missing",
            Self::Absent => "absent",
        })
    }
}
