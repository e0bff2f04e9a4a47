//! What is kept of one run, to compare the next with.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Local, NaiveDate};
use serde::{Deserialize, Serialize};
use xtask::disk::Digest;

use crate::formats::Mark;
use crate::gradebook::{Entry, Gradebook, Standing, Student, in_one_line};
use crate::rubric::Penalty;

/// One run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub date: NaiveDate,
    pub scale: Mark,
    /// Stands for the tests and the grader, if that is known.
    pub tests: Option<Digest>,
    pub students: Vec<Sum>,
    /// Whether `review` wrote it. Its next export on the same day then takes its place.
    #[serde(default)]
    pub is_from_review: bool,
    /// What the exports that it replaced gave each student. Any of them may have been uploaded.
    #[serde(default)]
    pub replaced: Vec<BTreeSet<(Option<Mark>, String)>>,
}

/// One student's total, with all that it comes from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    pub name: String,
    pub login: String,
    pub number: Option<u64>,
    /// Whether `name` is only a folder's, or what blind marking shows in place of one.
    #[serde(default)]
    pub is_nameless: bool,
    /// Whether the submission is theirs above all: they sent it, or it has no other student.
    #[serde(default)]
    pub is_owner: bool,
    pub standing: Standing,
    pub total: Option<Mark>,
    pub submission: Option<String>,
    /// As [`Entry::upload`] has it.
    #[serde(default)]
    pub upload: Option<String>,
    /// The submission's ids in earlier runs.
    #[serde(default)]
    pub former_ids: BTreeSet<String>,
    /// Stands for its code, if that is known.
    pub code: Option<Digest>,
    /// The points of each step, and what it is out of.
    pub steps: BTreeMap<String, (Mark, Mark)>,
    /// What the tests give, if there was something to judge.
    pub tested: Option<Tested>,
    pub bonus: Mark,
    pub manual: BTreeMap<String, Option<Mark>>,
    pub penalty: Mark,
    /// The manual marks and the penalty that `adjustments.csv` gives in points, by their columns.
    #[serde(default)]
    pub typed: BTreeMap<String, Typed>,
    pub lateness: Option<String>,
    pub decision: Decision,
    /// What was marked and remarked in `review`, in words.
    #[serde(default)]
    pub by_hand: String,
    /// What the tests gave when the instructor made that decision.
    pub decided_on: Option<Tested>,
}

/// A number that the instructor has typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Typed {
    pub value: Mark,
    /// What it was out of then.
    pub out_of: Mark,
}

/// What the tests alone give.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tested {
    pub mark: Mark,
    pub bonus_points: Mark,
}

/// What the instructor has typed with the tests' mark in view.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub correction: Mark,
    pub r#override: Option<Mark>,
    pub comment: String,
}

impl Record {
    /// Its students are in the gradebook's order.
    pub fn of(book: &Gradebook) -> Self {
        Self {
            date: Local::now().date_naive(),
            scale: book.rubric.scale,
            tests: Some(book.fingerprint.kit.clone()),
            students: book
                .students
                .iter()
                .map(|student| Sum::of(book, student))
                .collect(),
            is_from_review: false,
            replaced: Vec::new(),
        }
    }

    /// Whether the two gave the same marks for the same reasons, on the same day.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.date, self.scale, &self.tests, &self.students)
            == (other.date, other.scale, &other.tests, &other.students)
    }

    /// Each total and comment that its exports had for the student at `place`.
    pub fn exported(&self, place: usize) -> BTreeSet<(Option<Mark>, String)> {
        let sum = &self.students[place];
        let comment = in_one_line([&sum.decision.comment, &sum.by_hand]);
        let mut all = self.replaced.get(place).cloned().unwrap_or_default();
        all.insert((sum.total, comment));
        all
    }
}

impl Sum {
    fn of(book: &Gradebook, student: &Student) -> Self {
        let entry = book.entry_of(student);
        let marks = student.marks.as_ref();
        let has_the_folders_name = entry.is_some_and(|entry| entry.submission.id.0 == student.name);
        let steps = entry.iter().flat_map(|entry| &entry.steps);
        let tested = marks.filter(|_| entry.is_some_and(|entry| entry.fault.is_none()));
        let tested = tested.map(|marks| Tested {
            mark: marks.tests,
            bonus_points: marks.bonus_points.into(),
        });
        Self {
            name: student.name.clone(),
            login: student.login.clone(),
            number: student.number,
            is_nameless: book.is_blind || (has_the_folders_name && student.login.is_empty()),
            is_owner: entry.is_some_and(|entry| student.is_sender || entry.students.len() == 1),
            standing: student.standing(),
            total: student.total(),
            submission: entry.map(|entry| entry.submission.id.0.clone()),
            upload: entry.and_then(Entry::upload),
            former_ids: entry.map(|it| it.former_ids.clone()).unwrap_or_default(),
            code: entry.and_then(Entry::code_digest),
            steps: steps
                .map(|step| {
                    (
                        step.id.to_string(),
                        (step.points.into(), step.max_points.into()),
                    )
                })
                .collect(),
            tested,
            bonus: marks.map_or(Mark::ZERO, |marks| marks.bonus),
            manual: marks.map(|marks| marks.manual.clone()).unwrap_or_default(),
            penalty: marks.map_or(Mark::ZERO, |marks| marks.penalty),
            typed: typed_cells(book, student),
            lateness: student.lateness.clone(),
            decision: Decision {
                correction: marks.map_or(Mark::ZERO, |marks| marks.correction),
                r#override: marks
                    .filter(|marks| marks.is_overridden)
                    .map(|marks| marks.mark),
                comment: student.comment.clone(),
            },
            by_hand: book.hand_marks_in_words(student),
            decided_on: tested,
        }
    }

    /// Whether the instructor has corrected or replaced what the tests give.
    pub fn has_a_decision(&self) -> bool {
        self.decision.correction != Mark::ZERO || self.decision.r#override.is_some()
    }
}

/// Those that count in the student's mark, each as if it had just been typed.
fn typed_cells(book: &Gradebook, student: &Student) -> BTreeMap<String, Typed> {
    let Some(marks) = student.marks.as_ref().filter(|marks| !marks.is_overridden) else {
        return BTreeMap::new();
    };
    let manual = student.typed.manual.iter();
    let manual = manual.filter(|&(name, &value)| marks.manual[name] == Some(value));
    let manual = manual.map(|(name, &value)| (name.as_str(), value, book.rubric.manual[name]));
    let penalty = match student.typed.penalty {
        Some(Penalty::Points(value)) => Some(("penalty", value, book.rubric.scale)),
        _ => None,
    };
    let cells = manual.chain(penalty).filter(|cell| cell.1 != Mark::ZERO);
    cells
        .map(|(name, value, out_of)| (name.to_string(), Typed { value, out_of }))
        .collect()
}
