//! The platform's own table of students: Moodle's grading worksheet, or Canvas's gradebook export.

mod canvas;
pub mod comment;
mod moodle;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use chrono::NaiveDateTime;
use xtask::course::Points;
use xtask::disk::Digest;

use super::roster::Enrolment;
use crate::formats::Sheet;

/// A worksheet that the instructor has downloaded from the platform.
#[derive(Debug)]
pub struct Worksheet {
    /// Every cell, as it was read.
    pub sheet: Sheet,
    pub origin: Origin,
    /// The index of the column of grades.
    pub grade: usize,
    /// One for each enrolled student.
    pub rows: Vec<Row>,
    /// The indices in `rows` of each group's members, by [`moodle::group_key`].
    groups: HashMap<String, Vec<usize>>,
}

/// A platform, with the columns that only it has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    Moodle {
        /// The column of comments, if the assignment has them.
        comment: Option<usize>,
        /// The column that says when each grade was last changed.
        graded_at: Option<usize>,
        /// The column of what students typed online.
        online_text: Option<usize>,
    },
    Canvas {
        /// Whether the file writes `14,5`. Canvas reads numbers as it writes them.
        has_decimal_commas: bool,
        /// The columns that identify the student. Assignments and totals follow them.
        identity: Range<usize>,
    },
}

/// One enrolled student. Times are in the platform's time zone, which the file does not give.
#[derive(Debug, Default)]
pub struct Row {
    /// An index into the sheet's `rows`.
    pub line: usize,
    pub student: Enrolment,
    /// What the grade is out of.
    pub maximum: Points,
    /// When the grade was last changed.
    pub graded_at: Option<NaiveDateTime>,
    /// How many decimals the platform shows of a grade, unless a spreadsheet has dropped them.
    pub(super) decimals: usize,
    /// Empty if the student is in no group.
    pub(super) group: String,
    /// Whether the student has handed something in, if the row says.
    pub(super) has_work: Option<bool>,
    /// When the work was handed in.
    pub(super) sent_at: Option<NaiveDateTime>,
    /// The due date. Moodle gives it only once some student or group has a date of their own.
    pub(super) due: Option<NaiveDateTime>,
    /// The end of an extension granted on the platform.
    pub(super) extended_until: Option<NaiveDateTime>,
    /// Whether the row has a status. A status that does not say late means on time.
    pub(super) has_status: bool,
    /// How late the work is, in the platform's words.
    pub(super) lateness: Option<String>,
    /// Whether the student has uploaded work without submitting it.
    pub(super) is_draft: bool,
    /// Whether the platform refuses a new grade for this student.
    pub(super) is_locked: bool,
}

impl Row {
    /// The name of this student's folder in a Moodle download.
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

    /// The latest date that the platform gives any student, on its own clock.
    pub fn last_due(&self) -> Option<NaiveDateTime> {
        self.rows
            .iter()
            .filter_map(|row| row.due.max(row.extended_until))
            .max()
    }

    /// A hash of the cells, to tell one download from another.
    pub fn digest(&self) -> Digest {
        Digest::of(self.sheet.rows.iter().flatten())
    }

    /// Whether the platform still hides whose work is whose.
    pub(super) fn is_blind(&self) -> bool {
        self.rows.iter().all(|row| row.student.name.is_empty()) || self.hides_grades()
    }

    /// Whether Canvas has yet to post the grades of an anonymous assignment. It takes none until
    /// then.
    pub(super) fn hides_grades(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|row| self.grade_of(row) == "N/A")
    }

    /// The indices in `rows` of the group that a download calls `name`. Empty unless exactly one
    /// group fits.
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

    /// Converts `total` out of `scale` to a grade out of the row's maximum.
    pub fn grade_for(&self, row: &Row, total: Points, scale: Points) -> Points {
        let grade = total.rescaled(scale, row.maximum);
        match self.origin {
            // Moodle skips a grade that is above the maximum.
            Origin::Moodle { .. } => grade.min(row.maximum),
            Origin::Canvas { .. } => grade,
        }
    }

    /// Whether the grade in `row` is `total` out of `scale`, to the decimals that the platform
    /// shows.
    pub(super) fn shows(&self, row: &Row, total: Points, scale: Points) -> bool {
        let grade = self.grade_for(row, total, scale);
        let shown = if row.decimals == 1 {
            grade.to_tenths()
        } else {
            grade
        };
        self.grade_of(row)
            .parse()
            .is_ok_and(|theirs: Points| theirs == grade || theirs == shown)
    }
}

fn maximum(cell: &str) -> Result<Points> {
    let maximum = cell
        .parse()
        .map_err(|error| anyhow!("the maximum grade {error}"))?;
    ensure!(maximum > Points::ZERO, "the maximum grade is {maximum}");
    Ok(maximum)
}
