//! Reads each assignment's folder of results, and joins them into one row for each student.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use chrono::TimeDelta;
use xtask::course::{Kit, Points};

use super::{Class, Course, PLAN, Part, Planned};
use crate::formats::names;
use crate::gradebook::{Gradebook, Standing, Student};
use crate::grading::Run;
use crate::results::{is_exported, marks};
use crate::rubric::Rubric;

/// A deadline that has moved by more than this is another year's.
const HALF_A_YEAR: TimeDelta = TimeDelta::days(183);

/// The class in every assignment.
#[derive(Debug)]
pub struct Progress {
    /// Sorted by name.
    pub students: Vec<StudentProgress>,
    /// One for each assignment.
    pub results: Vec<Results>,
}

/// The state of an assignment's folder of results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Results {
    None,
    /// The plan has changed since the class was graded, so no mark is known.
    Stale,
    /// The marks are known, but the files to upload do not have them yet.
    NotExported,
    Current,
}

#[derive(Debug)]
pub struct StudentProgress {
    pub name: String,
    /// Empty if unknown.
    pub login: String,
    pub groups: Vec<String>,
    /// Whether the student has work, although `roster.csv` lists the class without them.
    pub is_unlisted: bool,
    /// One for each assignment.
    pub parts: Vec<Part>,
}

impl Planned<'_> {
    /// Fails if the folder of results is that of another year, which a copy of a whole course has.
    pub fn ensure_same_year(&self, graded_with: &Rubric) -> Result<()> {
        let due = |rubric: &Rubric| {
            rubric
                .deadline
                .as_ref()
                .map(|deadline| deadline.due(deadline.at).at)
        };
        if let Some((then, now)) = due(graded_with).zip(due(&self.rubric)) {
            ensure!(
                (now - then).abs() <= HALF_A_YEAR,
                "{} was graded for the deadline {}, and {PLAN} now has {}. For a new year, copy only {PLAN} into a new folder. If the earlier date was a mistake, remove `deadline`, grade once, and put it back.",
                self.results().display(),
                then.date_naive(),
                now.date_naive()
            );
        }
        Ok(())
    }
}

impl Progress {
    /// Reads the results of `course`, with the instructor's decisions as they are now.
    pub fn read(kit: &Kit, course: &Course) -> Result<Self> {
        let count = course.assignments.len();
        let listed = course.class.students.iter().map(|student| StudentProgress {
            name: student.name.clone(),
            login: student.accounts.first().cloned().unwrap_or_default(),
            groups: student.groups.clone(),
            is_unlisted: false,
            parts: vec![Part::NotGraded; count],
        });
        let mut progress = Self {
            students: listed.collect(),
            results: vec![Results::None; count],
        };
        // What a student who is not in an assignment's results has there.
        let mut otherwise = vec![Part::NotGraded; count];
        for (index, planned) in course.assignments.iter().enumerate() {
            let out = planned.results();
            if !Run::path(&out).exists() {
                continue;
            }
            let book = marks(kit, &out)
                .with_context(|| format!("cannot read the marks of {}", planned.name))?;
            planned.ensure_same_year(&book.rubric)?;
            progress.results[index] = match is_exported(&out, &book.records) {
                _ if book.rubric != planned.rubric || book.track != planned.track.name.as_str() => {
                    Results::Stale
                }
                true => Results::Current,
                false => Results::NotExported,
            };
            otherwise[index] = match progress.results[index] {
                Results::Stale => Part::Held(format!(
                    "{PLAN} has changed since it was graded. Grade it again."
                )),
                _ if book.is_blind => Part::Held(
                    "The class is blind. Reveal the names, and grade with the new worksheet."
                        .into(),
                ),
                _ => progress.add(course, index, &book),
            };
        }
        for (index, (planned, otherwise)) in course.assignments.iter().zip(otherwise).enumerate() {
            for student in &mut progress.students {
                if student.parts[index] == Part::NotGraded {
                    student.parts[index] = otherwise.clone();
                }
            }
            progress.excuse(planned, index)?;
        }
        progress
            .students
            .sort_by_cached_key(|student| (names::words(&student.name), student.login.clone()));
        Ok(progress)
    }

    /// Fills in the assignment at `index` for those who have a mark, a hold or an absence. Returns
    /// what the others have.
    fn add(&mut self, course: &Course, index: usize, book: &Gradebook) -> Part {
        let (class, planned) = (&course.class.students, &course.assignments[index]);
        let in_results = |(row, student)| {
            Some((
                book.records
                    .roster
                    .find_student_exactly(Class::key(student))?,
                row,
            ))
        };
        let listed = HashMap::<_, _>::from_iter(class.iter().enumerate().filter_map(in_results));
        let others = self.students.iter().enumerate().skip(class.len());
        let mut others = HashMap::<_, _>::from_iter(
            others.map(|(row, student)| (student.key().to_lowercase(), row)),
        );
        let (mut filled, mut has_stray_work) = (HashSet::new(), false);
        for student in &book.students {
            let is_listed = listed.contains_key(&student.id);
            let part = part_of(book, student);
            if part == Part::Missing && !class.is_empty() {
                continue;
            }
            has_stray_work |= !is_listed && matches!(part, Part::Held(_));
            let row = listed.get(&student.id).copied().unwrap_or_else(|| {
                let new = StudentProgress {
                    name: student.name.clone(),
                    login: student.login.clone(),
                    groups: Vec::new(),
                    is_unlisted: !class.is_empty(),
                    parts: vec![Part::NotGraded; course.assignments.len()],
                };
                *others.entry(new.key().to_lowercase()).or_insert_with(|| {
                    self.students.push(new);
                    self.students.len() - 1
                })
            });
            self.students[row].parts[index] = match filled.insert(row) {
                true => part,
                false => Part::Held(format!(
                    "Two students go by this name. List the class in {}.",
                    Class::FILE
                )),
            };
        }
        // Work whose author is in doubt may be that of a student who seems to have none.
        match planned.missing_counts_as_zero && !has_stray_work {
            true => Part::MissingAsZero,
            false => Part::Missing,
        }
    }

    fn excuse(&mut self, planned: &Planned, index: usize) -> Result<()> {
        let has_students = !self.students.is_empty();
        for key in &planned.excused {
            let student = self
                .students
                .iter_mut()
                .find(|student| student.key().eq_ignore_ascii_case(key));
            ensure!(
                student.is_some() || !has_students,
                "`{key}` is excused from {}, and nobody has that login. Correct it in {PLAN}, or list the class in {}.",
                planned.name,
                Class::FILE
            );
            if let Some(student) = student {
                student.parts[index] = Part::Excused;
            }
        }
        Ok(())
    }
}

impl StudentProgress {
    /// The login, or else the name.
    pub fn key(&self) -> &str {
        if self.login.is_empty() {
            &self.name
        } else {
            &self.login
        }
    }

    /// Why the student is falling behind, if they are.
    pub fn falling_behind(&self, course: &Course) -> Option<String> {
        let parts = course.assignments.iter().zip(&self.parts);
        let graded = Vec::from_iter(
            parts.filter(|(planned, part)| planned.replaces.is_none() && **part != Part::NotGraded),
        );
        let missed = graded.iter().filter(|(_, part)| part.has_no_work());
        let missed = Vec::from_iter(missed.map(|(planned, _)| planned.name.as_str()));
        let is_dropping_out =
            missed.len() >= 2 || graded.last().is_some_and(|(_, part)| part.has_no_work());
        let is_low = |mean: &Points| *mean + *mean < course.scale;
        let low = course.mean_so_far(&self.parts).filter(is_low);
        let reasons = [
            low.map(|mean| format!("The mean so far is {mean} / {}.", course.scale)),
            is_dropping_out.then(|| format!("Nothing was handed in for {}.", missed.join(", "))),
        ];
        let reasons = Vec::from_iter(reasons.into_iter().flatten());
        (!reasons.is_empty()).then(|| reasons.join(" "))
    }
}

fn part_of(book: &Gradebook, student: &Student) -> Part {
    match (
        book.holds_on(student).next(),
        student.standing(),
        student.total(),
    ) {
        (Some(flag), ..) => Part::Held(flag.text()),
        (_, Standing::Absent, _) => Part::Absent,
        (_, _, Some(total)) => Part::Mark(total),
        (_, Standing::Missing, _) => Part::Missing,
        _ => Part::Held(
            "The work could not be judged. Give it an `override` in adjustments.csv.".into(),
        ),
    }
}
