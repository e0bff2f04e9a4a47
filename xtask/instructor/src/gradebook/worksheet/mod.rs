//! The platform's own table of students: Moodle's grading worksheet, or Canvas's gradebook export.

mod canvas;
pub mod comment;
mod moodle;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use chrono::NaiveDateTime;
use xtask::disk::Digest;

use super::roster::Enrolment;
use crate::formats::{Mark, Sheet};

/// The instructor's own worksheet.
#[derive(Debug)]
pub struct Worksheet {
    /// All its cells, as they came.
    pub sheet: Sheet,
    /// Where it comes from.
    pub origin: Origin,
    /// The column of grades.
    pub grade: usize,
    /// One for each enrolled student.
    pub rows: Vec<Row>,
    /// The rows of each group, by [`moodle::group_key`].
    groups: HashMap<String, Vec<usize>>,
}

/// A platform, with the columns that only it has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// Moodle.
    Moodle {
        /// The column of comments, if the assignment has them.
        comment: Option<usize>,
        /// The column that says when each grade was last changed.
        graded_at: Option<usize>,
        /// The column of what students typed online.
        online_text: Option<usize>,
    },
    /// Canvas.
    Canvas {
        /// Whether the file writes `14,5`. Canvas reads numbers as it writes them.
        has_decimal_commas: bool,
        /// The columns that say who a row is about. Assignments and totals follow them.
        identity: Range<usize>,
    },
}

/// One enrolled student. Its times are on the platform's clock, whose zone it does not give.
#[derive(Debug, Default)]
pub struct Row {
    /// Its place among the sheet's rows.
    pub line: usize,
    /// Who it is about.
    pub student: Enrolment,
    /// What their grade is out of.
    pub maximum: Mark,
    /// When their grade was last changed.
    pub graded_at: Option<NaiveDateTime>,
    /// How many decimals the platform shows of a grade, unless a spreadsheet has dropped them.
    pub(super) decimals: usize,
    /// Their group, if they have one.
    pub(super) group: String,
    /// Whether they have handed something in, if the row says.
    pub(super) has_work: Option<bool>,
    /// When they did.
    pub(super) sent_at: Option<NaiveDateTime>,
    /// Their due date. Moodle gives it only once some student or group has their own.
    pub(super) due: Option<NaiveDateTime>,
    /// The end of an extension that the platform has granted them.
    pub(super) extended_until: Option<NaiveDateTime>,
    /// Whether the row has a status. One that does not say late then means on time.
    pub(super) has_status: bool,
    /// How late they were, in the platform's words.
    pub(super) lateness: Option<String>,
    /// Whether they have uploaded work without submitting it.
    pub(super) is_draft: bool,
    /// Whether the platform refuses a new grade for them.
    pub(super) is_locked: bool,
}

impl Row {
    /// The folder that Moodle's download would have for them.
    pub fn folder(&self) -> Option<String> {
        let Enrolment { name, number, .. } = &self.student;
        let name = if name.is_empty() { "Participant" } else { name };
        let name = name
            .replace('_', " ")
            .replace(|c: char| c.is_control() || "&<>\"'`|:/\\".contains(c), "");
        Some(format!("{name}_{}_assignsubmission_file", (*number)?))
    }
}

impl Worksheet {
    /// Reads either platform's file. `assignment` chooses among the columns of Canvas's.
    pub fn load(path: &Path, assignment: Option<&str>) -> Result<Self> {
        let sheet = Sheet::read(path, &[moodle::IDENTIFIER, canvas::STUDENT].concat())?;
        let worksheet = match sheet.column(moodle::IDENTIFIER) {
            Some(_) => moodle::read(sheet),
            None => canvas::read(sheet, assignment),
        };
        worksheet.with_context(|| format!("cannot use the worksheet {}", path.display()))
    }

    /// The platform's name.
    pub fn platform(&self) -> &'static str {
        match self.origin {
            Origin::Moodle { .. } => "Moodle",
            Origin::Canvas { .. } => "Canvas",
        }
    }

    /// A digest of its cells, which tells one download from another.
    pub fn digest(&self) -> Digest {
        Digest::of(self.sheet.rows.iter().flatten())
    }

    /// Whether the platform still hides whose work is whose.
    pub(super) fn is_blind(&self) -> bool {
        self.rows.iter().all(|row| row.student.name.is_empty()) || self.hides_grades()
    }

    /// Whether Canvas has yet to post the grades of an anonymous assignment. It takes none until then.
    pub(super) fn hides_grades(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|row| self.grade_of(row) == "N/A")
    }

    /// The rows of the group that has this name in a download, if there is just one such group.
    pub(super) fn group(&self, name: &str) -> Vec<usize> {
        let mut members = self
            .groups
            .get(&moodle::group_key(name))
            .cloned()
            .unwrap_or_default();
        let group = |row: usize| &self.rows[row].group;
        let is_one = |rows: &[usize]| rows.iter().all(|&row| group(row) == group(rows[0]));
        if !is_one(&members) {
            members.retain(|&row| moodle::as_in_a_download(group(row)) == name);
        }
        if is_one(&members) {
            members
        } else {
            Vec::new()
        }
    }

    /// The grade that the platform has for `row`, as it is written.
    pub(super) fn grade_of(&self, row: &Row) -> &str {
        self.sheet.rows[row.line][self.grade].trim()
    }

    /// The comment that the platform has for `row`.
    pub(super) fn comment_of(&self, row: &Row) -> &str {
        match self.origin {
            Origin::Moodle {
                comment: Some(column),
                ..
            } => &self.sheet.rows[row.line][column],
            _ => "",
        }
    }

    /// `total` out of `scale`, as a grade for `row`.
    pub fn grade_for(&self, row: &Row, total: Mark, scale: Mark) -> Mark {
        let grade = total.rescaled(scale, row.maximum);
        match self.origin {
            // Moodle skips a grade that is above the maximum.
            Origin::Moodle { .. } => grade.min(row.maximum),
            Origin::Canvas { .. } => grade,
        }
    }

    /// Whether the grade in `row` is `total` out of `scale`, to the decimals that the platform shows.
    pub(super) fn shows(&self, row: &Row, total: Mark, scale: Mark) -> bool {
        let grade = self.grade_for(row, total, scale);
        let shown = if row.decimals == 1 {
            grade.to_tenths()
        } else {
            grade
        };
        self.grade_of(row)
            .parse()
            .is_ok_and(|theirs: Mark| theirs == grade || theirs == shown)
    }
}

fn maximum(cell: &str) -> Result<Mark> {
    let maximum = cell
        .parse()
        .map_err(|error| anyhow!("the maximum grade {error}"))?;
    ensure!(maximum > Mark::ZERO, "the maximum grade is {maximum}");
    Ok(maximum)
}
