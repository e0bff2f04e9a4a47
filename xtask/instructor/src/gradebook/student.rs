//! One person of the class, with their own mark.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Flag, Id, Lateness, Marks};
use crate::formats::Mark;

/// One row of `grades.csv`.
#[derive(Debug, Default)]
pub struct Student {
    /// Their id in the roster. A submission that is nobody's has a row too, under its own id.
    pub id: Id,
    /// Their name, or that submission's.
    pub name: String,
    /// Their login, if it is known.
    pub login: String,
    /// The platform's number for them.
    pub number: Option<u64>,
    /// The place of their row in the worksheet.
    pub row: Option<usize>,
    /// The place of their submission in the gradebook.
    pub entry: Option<usize>,
    /// Their marks, if they have any.
    pub marks: Option<Marks>,
    /// Whether the instructor has recorded them as absent.
    pub is_absent: bool,
    /// The instructor's comment.
    pub comment: String,
    /// How late their work is.
    pub lateness: Option<Lateness>,
    /// What there is to decide about them alone.
    pub flags: Vec<Flag>,
    /// Whether their mark and their feedback go to the platform.
    pub is_uploaded: bool,
    /// Those of their flags that no decision in `review` can raise or remove.
    pub(super) lasting_flags: Vec<Flag>,
    /// The other submissions that they sent, or that name them.
    pub(super) others: Vec<usize>,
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
