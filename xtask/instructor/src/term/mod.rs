//! A whole term, from the file `course.toml`: its assignments, the hand-out of each, and the final
//! marks. This layer grades nothing itself. It turns each entry of the file into the rubric and the
//! choices that `dist` and `grade` take, and reads their folders of results.
//!
//! A course's folder has `course.toml`, `roster.csv`, and a folder for each assignment.

mod checks;
mod class;
mod dates;
mod editions;
mod file;
mod final_mark;
mod handout;
mod keys;
mod page;
mod progress;
mod template;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chrono_tz::Tz;
use xtask::course::{Points, Step, Track};

pub use class::Class;
pub use final_mark::Part;
pub use handout::{WeeklyHandout, Withheld};
pub use page::write_marks;
pub use progress::{Progress, Results, StudentProgress};
pub use template::write_template;

use crate::formats::Locale;
use crate::handout::{Platforms, Service};
use crate::results::COURSE_RESULTS;
use crate::rubric::{Rubric, RubricFile, StepList};

/// The plan's file name in a course's folder.
pub const PLAN: &str = "course.toml";

/// A course's plan, read and checked.
#[derive(Debug)]
pub struct Course<'a> {
    pub folder: PathBuf,
    /// What the final mark is out of.
    pub scale: Points,
    /// The language that the plan asks for, as in `en`.
    pub language: String,
    pub timezone: Option<Tz>,
    pub locale: Locale,
    pub class: Class,
    /// In the order of the file, which is that of the term.
    pub assignments: Vec<Planned<'a>>,
    pub best: Vec<Best>,
}

/// One `[[assignment]]` of the plan.
#[derive(Debug)]
pub struct Planned<'a> {
    pub name: String,
    /// Where its hand-out, its rubric and its results are.
    pub folder: PathBuf,
    pub track: &'a Track,
    /// The steps that it marks, or `None` for all of them.
    pub steps: Option<StepList>,
    /// Its rubric's keys as a file of their own, with each lab group replaced by its students.
    pub rubric_file: RubricFile,
    pub rubric: Rubric,
    /// The names of its track's editions, if it has any.
    pub editions: Vec<String>,
    pub weight: Points,
    /// Whether its hand-out stands apart from those of the other weeks.
    pub is_exam: bool,
    /// For a resit, the index of the assignment that it replaces.
    pub replaces: Option<usize>,
    /// For a resit, whether the first mark stays if it is higher.
    pub keeps_best: bool,
    /// The students for whom it does not count, by [`Class::key`].
    pub excused: BTreeSet<String>,
    pub missing_counts_as_zero: bool,
    /// The indices of the assignments whose solutions go into its hand-out.
    pub with_solutions: Vec<usize>,
    pub has_hints: bool,
    pub is_blank: bool,
    pub vendored: Option<Platforms>,
    pub ci: BTreeSet<Service>,
}

/// One `[[best]]` of the plan: of some assignments, only a student's best `count` are counted.
#[derive(Debug)]
pub struct Best {
    pub count: usize,
    /// Indices into [`Course::assignments`]. They all have the same weight.
    pub of: Vec<usize>,
}

impl<'a> Course<'a> {
    /// The index of the assignment called `name`.
    pub fn index_of(&self, name: &str) -> Result<usize> {
        index_of(&self.assignments, name)
    }
}

impl<'a> Planned<'a> {
    /// The path of the hand-out, or of the first edition's.
    pub fn handout(&self) -> PathBuf {
        self.handout_of(self.editions.first().map(String::as_str))
    }

    /// The path of the hand-out of `edition`, which is `None` for a track that has none.
    pub fn handout_of(&self, edition: Option<&str>) -> PathBuf {
        self.folder
            .join(edition.map_or("handout.zip".into(), |name| format!("handout-{name}.zip")))
    }

    pub fn results(&self) -> PathBuf {
        self.folder.join(COURSE_RESULTS)
    }

    /// Writes the rubric's file, for `grade` and `review` to read, and returns its path.
    pub fn write_rubric(&self) -> Result<&Path> {
        let RubricFile { path, text } = &self.rubric_file;
        xtask::disk::write_if_changed(path, text)?;
        Ok(path)
    }

    pub fn marked_steps(&self) -> impl Iterator<Item = &'a Step> {
        self.track.steps.iter().filter(|step| self.rubric.has(step))
    }
}

fn index_of(assignments: &[Planned], name: &str) -> Result<usize> {
    let names = Vec::from_iter(assignments.iter().map(|planned| planned.name.as_str()));
    match names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
    {
        Some(index) => Ok(index),
        None if names.is_empty() => bail!("`{name}` is not an earlier assignment."),
        None => bail!(
            "`{name}` is none of these assignments: {}.",
            names.join(", ")
        ),
    }
}
