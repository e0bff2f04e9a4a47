//! What is kept of one run, to compare the next with.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::{Local, NaiveDate};
use serde::{Deserialize, Serialize};
use xtask::disk::Digest;

use crate::formats::{Mark, names};
use crate::gradebook::{Gradebook, Standing, Student};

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
    pub standing: Standing,
    pub total: Option<Mark>,
    pub submission: Option<String>,
    /// Stands for its code, if that is known.
    pub code: Option<Digest>,
    /// The points of each step, and what it is out of.
    pub steps: BTreeMap<String, (Mark, Mark)>,
    /// What the tests give, if there was something to judge.
    pub tested: Option<Tested>,
    pub bonus: Mark,
    pub manual: BTreeMap<String, Option<Mark>>,
    pub penalty: Mark,
    pub lateness: Option<String>,
    pub decision: Decision,
    /// What was marked and remarked in `review`, in words.
    #[serde(default)]
    pub by_hand: String,
    /// What the tests gave when the instructor made that decision.
    pub decided_on: Option<Tested>,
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
        let comment = format!("{} {}", sum.decision.comment, sum.by_hand);
        let mut all = self.replaced.get(place).cloned().unwrap_or_default();
        all.insert((sum.total, comment.trim().to_string()));
        all
    }

    /// For each of `students`, their place in this run: by number, then by login, then by name,
    /// then by submission. No place is given twice.
    pub fn places_of(&self, students: &[Sum]) -> Vec<Option<usize>> {
        let ways: [fn(&Sum) -> Option<String>; 5] = [
            |sum| Some(format!("{} {}", sum.number?, names::squashed(&sum.name))),
            |sum| Some(sum.login.to_lowercase()).filter(|login| !login.is_empty()),
            |sum| Some(format!("{} {}", sum.number?, sum.submission.as_ref()?)),
            |sum| {
                Some(format!(
                    "{} {}",
                    sum.name,
                    sum.submission.as_deref().unwrap_or_default()
                ))
            },
            |sum| Some(names::squashed(&sum.name)),
        ];
        let mut places = vec![None; students.len()];
        let mut is_taken = vec![false; self.students.len()];
        for key in ways {
            let mut free: HashMap<_, Vec<_>> = HashMap::new();
            for (place, sum) in self
                .students
                .iter()
                .enumerate()
                .filter(|(place, _)| !is_taken[*place])
            {
                free.entry(key(sum)).or_default().push(place);
            }
            free.remove(&None);
            for (sum, found) in students
                .iter()
                .zip(&mut places)
                .filter(|(_, found)| found.is_none())
            {
                let mut same = free.get(&key(sum)).into_iter().flatten().copied();
                *found = same
                    .find(|&place| !is_taken[place] && !sum.is_another_than(&self.students[place]));
                if let Some(place) = *found {
                    is_taken[place] = true;
                }
            }
        }
        places
    }
}

impl Sum {
    fn of(book: &Gradebook, student: &Student) -> Self {
        let entry = book.entry_of(student);
        let marks = student.marks.as_ref();
        let code = entry.and_then(|entry| {
            let steps = entry.submission.code.as_ref().ok()?.iter().flatten();
            Some(Digest::of(steps.chain(
                entry.submission.helpers.iter().map(|file| &file.text),
            )))
        });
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
            standing: student.standing(),
            total: student.total(),
            submission: entry.map(|entry| entry.submission.id.0.clone()),
            code,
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

    /// Each week's assignment numbers the class anew, and a worksheet may give a login that no
    /// `AUTHORS` had. So only a difference in all that is known tells two people apart.
    fn is_another_than(&self, other: &Self) -> bool {
        let numbers = self
            .number
            .zip(other.number)
            .map(|(ours, theirs)| ours != theirs);
        let has_logins = !self.login.is_empty() && !other.login.is_empty();
        let logins = has_logins.then(|| !self.login.eq_ignore_ascii_case(&other.login));
        numbers.or(logins).is_some() && numbers != Some(false) && logins != Some(false)
    }
}
