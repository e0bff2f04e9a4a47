//! One person of the class, with their own mark.

use std::fmt;

use serde::{Deserialize, Serialize};
use xtask::course::Points;

use super::{Flag, Id, Lateness, Marks};

/// One row of `grades.csv`.
#[derive(Debug, Default)]
pub struct Student {
    /// The id in the roster. A submission that has no student gets a row too, under its own id.
    pub id: Id,
    /// The student's name, or the submission's in such a row.
    pub name: String,
    /// Empty if unknown.
    pub login: String,
    /// The platform's number for the student.
    pub number: Option<u64>,
    /// An index into the worksheet's `rows`.
    pub row: Option<usize>,
    /// The submission that gives the mark, as an index into `Gradebook::entries`.
    pub entry: Option<usize>,
    pub marks: Option<Marks>,
    pub is_absent: bool,
    /// The instructor's comment.
    pub comment: String,
    pub lateness: Option<Lateness>,
    /// The flags on this student alone. Those on the submission are in its entry.
    pub flags: Vec<Flag>,
    /// Whether the mark and the feedback go into the uploads.
    pub is_uploaded: bool,
    /// The flags that no decision in `review` can raise or remove. Each recomputation resets
    /// `flags` to these.
    pub(super) lasting_flags: Vec<Flag>,
    /// The indices of the other entries that this student sent, or is named in.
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
    pub fn standing(&self) -> Standing {
        match (&self.marks, self.entry) {
            _ if self.is_absent => Standing::Absent,
            (Some(_), _) => Standing::Graded,
            (None, Some(_)) => Standing::Ungraded,
            (None, None) => Standing::Missing,
        }
    }

    /// The mark with its bonus.
    pub fn total(&self) -> Option<Points> {
        self.marks.as_ref().map(Marks::total)
    }

    /// The name, with the login if known, to tell namesakes apart.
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
            Self::Graded => user_text::tr_const!("graded"),
            Self::Ungraded => user_text::tr_const!("ungraded"),
            Self::Missing => user_text::tr_const!("missing"),
            Self::Absent => user_text::tr_const!("absent"),
        })
    }
}
