//! The platform's own table of students: Moodle's grading worksheet, or Canvas's gradebook export.

mod canvas;
pub mod comment;
mod moodle;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use chrono::NaiveDateTime;
use xtask::disk::write_if_changed;

use crate::formats::{Mark, Sheet};
use crate::grading::Store;

const KEPT_ASSIGNMENT: &str = "assignment";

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
}

/// A platform, with the columns that only it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Moodle.
    Moodle {
        /// The column of comments, if the assignment has them.
        comment: Option<usize>,
        /// The column that says when each grade was last changed.
        graded_at: Option<usize>,
    },
    /// Canvas.
    Canvas {
        /// Whether the file writes `14,5`. Canvas reads numbers as it writes them.
        has_decimal_commas: bool,
    },
}

/// One enrolled student.
#[derive(Debug, Default)]
pub struct Row {
    /// Its place among the sheet's rows.
    pub line: usize,
    /// What their grade is out of.
    pub maximum: Mark,
    /// When their grade was last changed, on the platform's clock.
    pub graded_at: Option<NaiveDateTime>,
    /// What the instructor would call them.
    pub(super) label: String,
    /// The platform's number for them.
    pub(super) number: Option<u64>,
    /// Their name, unless the marking is blind.
    pub(super) name: String,
    /// Their group, if they have one.
    pub(super) group: String,
    /// All that an `AUTHORS` may give as their login, in lower case, the likeliest first.
    pub(super) accounts: Vec<String>,
    /// When they handed work in, on the platform's clock.
    pub(super) sent_at: Option<NaiveDateTime>,
    /// The end of an extension that the platform has granted them.
    pub(super) extended_until: Option<NaiveDateTime>,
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
        let name = if self.name.is_empty() {
            "Participant"
        } else {
            &self.name
        };
        let name = name
            .replace('_', " ")
            .replace(|c: char| c.is_control() || "&<>\"'`|:/\\".contains(c), "");
        Some(format!("{name}_{}_assignsubmission_file", self.number?))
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

    /// The worksheet that is `named`, or else the one that `out` had last time: its filled copy
    /// must never keep older marks than the other exports.
    pub fn named_or_kept(
        out: &Path,
        named: Option<&Path>,
        assignment: Option<&str>,
    ) -> Result<Option<Self>> {
        let kept = Self::kept_path(out);
        let path = named.or(kept.exists().then_some(&kept));
        let earlier = fs::read_to_string(Store::kept(out, KEPT_ASSIGNMENT)).ok();
        path.map(|path| Self::load(path, assignment.or(earlier.as_deref())))
            .transpose()
    }

    /// Keeps both for later runs, and says whether an earlier one had the same worksheet.
    pub fn keep(out: &Path, named: Option<&Path>, assignment: Option<&str>) -> Result<bool> {
        if let Some(assignment) = assignment {
            write_if_changed(&Store::kept(out, KEPT_ASSIGNMENT), assignment)?;
        }
        let Some(path) = named else {
            return Ok(true);
        };
        let (kept, bytes) = (Self::kept_path(out), fs::read(path)?);
        let is_the_same = fs::read(&kept).is_ok_and(|earlier| earlier == bytes);
        write_if_changed(&kept, bytes)?;
        Ok(is_the_same)
    }

    /// Where the folder `out` keeps its copy.
    pub fn kept_path(out: &Path) -> PathBuf {
        Store::kept(out, "worksheet.csv")
    }

    /// The platform's name.
    pub fn platform(&self) -> &'static str {
        match self.origin {
            Origin::Moodle { .. } => "Moodle",
            Origin::Canvas { .. } => "Canvas",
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
    pub(super) fn grade_for(&self, row: &Row, total: Mark, scale: Mark) -> Mark {
        let grade = total.rescaled(scale, row.maximum);
        match self.origin {
            // Moodle skips a grade that is above the maximum.
            Origin::Moodle { .. } => grade.min(row.maximum),
            Origin::Canvas { .. } => grade,
        }
    }
}

/// The cell of `cells` under one of `titles`, or nothing.
fn cell<'r>(sheet: &Sheet, cells: &'r [String], titles: &[&str]) -> &'r str {
    sheet.column(titles).map_or("", |index| cells[index].trim())
}

fn maximum(cell: &str) -> Result<Mark> {
    let maximum = cell
        .parse()
        .map_err(|error| anyhow!("the maximum grade {error}"))?;
    ensure!(maximum > Mark::ZERO, "the maximum grade is {maximum}");
    Ok(maximum)
}

/// Each of `cells` in lower case. An email address also counts without its domain.
fn accounts<'r>(cells: impl IntoIterator<Item = &'r str>) -> Vec<String> {
    let both = |account: &'r str| [account.split('@').next().unwrap_or(account), account];
    let all = cells.into_iter().flat_map(both);
    all.filter(|account| !account.is_empty())
        .map(str::to_lowercase)
        .collect()
}
