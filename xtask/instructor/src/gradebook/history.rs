//! The earlier runs of a folder of results, and whose mark differs between two of them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::{Local, NaiveDate};
use serde::{Deserialize, Serialize};
use xtask::course::Points;
use xtask::disk::Digest;

use super::decisions::Facts;
use super::{Circle, Gradebook, Id, Standing, Student};
use crate::formats::names;

/// The marks of past runs. The history is saved after the exports, so the changes of an interrupted
/// run are reported by the next one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// Oldest first. A run is kept only if it differs from the one before, or is on another day.
    pub runs: Vec<Record>,
    /// What the last run showed of each student and each submission.
    pub seen: BTreeMap<Id, Facts>,
}

/// The marks of one run.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub date: NaiveDate,
    /// What the marks are out of.
    pub scale: Points,
    /// A hash of the tests and the grader, if known.
    pub tests: Option<Digest>,
    /// Whether `review` wrote this record. If so, its next export on the same day replaces the
    /// record.
    pub is_from_review: bool,
    pub students: BTreeMap<Id, Sum>,
}

/// One student's total, with the terms that make it up.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    pub name: String,
    pub login: String,
    pub standing: Standing,
    pub total: Option<Points>,
    pub submission: Option<Id>,
    /// A hash of the submission's code, if known.
    pub code: Option<Digest>,
    /// By step id, the points earned and the maximum.
    pub steps: BTreeMap<String, (Points, Points)>,
    /// What the steps give on the scale.
    pub tests: Option<Points>,
    /// How many of the steps' points were given by hand.
    pub by_hand: Points,
    /// The other terms of the sum, by their names: manual marks, `penalty`, `bonus` and so on.
    pub terms: BTreeMap<String, Points>,
}

/// One student whose mark has changed.
#[derive(Debug)]
pub struct Change {
    /// `None` if the student was not in the class.
    pub from: Option<Sum>,
    /// `None` if the student has left the class.
    pub to: Option<Sum>,
    pub name: String,
    /// Empty if unknown.
    pub login: String,
    /// Each cause of the change, in words.
    pub why: Vec<String>,
}

/// The total of `sum` formatted by `number`, or else a word such as `absent`.
pub fn outcome(sum: Option<&Sum>, number: impl Fn(Points) -> String) -> String {
    sum.map_or("not listed".into(), |sum| {
        sum.total.map_or(sum.standing.to_string(), number)
    })
}

impl Record {
    /// Looks up the student `id` in this run. It falls back on their current `submission`, since
    /// work with no known student is listed under the submission's id.
    pub fn sum_of(&self, id: &Id, submission: Option<&Id>) -> Option<(&Id, &Sum)> {
        self.students
            .get_key_value(id)
            .or_else(|| self.students.get_key_value(submission?))
    }
}

impl History {
    /// The students who last took their mark from the submission `id`.
    pub(super) fn students_of(&self, id: &Id) -> BTreeSet<Id> {
        let of_run = |run: &Record| {
            let students = run
                .students
                .iter()
                .filter(|(_, sum)| sum.submission.as_ref() == Some(id));
            BTreeSet::from_iter(students.map(|(student, _)| student.clone()))
        };
        self.runs
            .iter()
            .rev()
            .map(of_run)
            .find(|students| !students.is_empty())
            .unwrap_or_default()
    }

    /// The submission that last gave the student `id` their mark.
    pub(super) fn last_submission_of(&self, id: &Id) -> Option<&Id> {
        self.runs
            .iter()
            .rev()
            .find_map(|run| run.students.get(id)?.submission.as_ref())
    }
}

impl Gradebook {
    /// Adds this gradebook to the history, and fills in `changes`. `review` exports after every few
    /// marks, so a day of its exports counts as one run.
    pub fn add_to_history(&mut self, is_from_review: bool) {
        let now = Record {
            date: Local::now().date_naive(),
            scale: self.rubric.scale,
            tests: Some(self.fingerprint.kit.clone()),
            is_from_review,
            students: self
                .students
                .iter()
                .map(|student| (student.id.clone(), self.sum_of(student)))
                .collect(),
        };
        self.records.history.seen = self.facts(&Circle::whole(self)).into_iter().collect();
        let runs = &mut self.records.history.runs;
        runs.pop_if(|last| is_from_review && last.is_from_review && last.date == now.date);
        self.changes = runs.last().map(|last| changes(last, &now));
        let is_like = |last: &Record| {
            (last.date, last.scale, &last.tests, &last.students)
                == (now.date, now.scale, &now.tests, &now.students)
        };
        if !runs.last().is_some_and(is_like) {
            runs.push(now);
        }
    }

    fn sum_of(&self, student: &Student) -> Sum {
        let (entry, marks) = (self.entry_of(student), student.marks.as_ref());
        let steps = entry
            .iter()
            .flat_map(|entry| entry.steps.iter().zip(&entry.scores));
        let mut terms = BTreeMap::new();
        if let Some(marks) = marks {
            terms.extend(
                marks
                    .manual
                    .iter()
                    .filter_map(|(name, &mark)| Some((name.clone(), mark?))),
            );
            let others = [
                ("penalty", marks.penalty),
                ("correction", marks.correction),
                ("bonus", marks.bonus),
            ];
            terms.extend(
                others
                    .into_iter()
                    .filter(|&(_, mark)| mark != Points::ZERO)
                    .map(|(name, mark)| (name.into(), mark)),
            );
            terms.extend(marks.is_overridden.then(|| ("override".into(), marks.mark)));
        }
        Sum {
            name: student.name.clone(),
            login: student.login.clone(),
            standing: student.standing(),
            total: student.total(),
            submission: entry.map(|entry| entry.id.clone()),
            code: entry
                .filter(|entry| !entry.digests.is_empty())
                .map(|entry| Digest::of(&entry.digests)),
            steps: steps
                .map(|(verdict, score)| {
                    (
                        verdict.step.to_string(),
                        (score.points(), score.max_points()),
                    )
                })
                .collect(),
            tests: marks.map(|marks| marks.tests),
            by_hand: entry
                .iter()
                .flat_map(|entry| &entry.credits)
                .map(|credit| credit.points)
                .sum(),
            terms,
        }
    }
}

/// The changes from `old` to `new`, in the order of the students' names.
pub fn changes(old: &Record, new: &Record) -> Vec<Change> {
    let mut left = HashMap::<_, _>::from_iter(&old.students);
    let mut pairs = Vec::new();
    for (id, now) in &new.students {
        let before = old.sum_of(id, now.submission.as_ref());
        if let Some((id, _)) = before {
            left.remove(id);
        }
        pairs.push((now, before.map(|(_, sum)| sum), Some(now)));
    }
    pairs.extend(left.into_values().map(|sum| (sum, Some(sum), None)));
    let change = |(who, from, to): (&Sum, Option<&Sum>, Option<&Sum>)| {
        let why = match (from, to) {
            (Some(from), Some(to))
                if (from.total, from.standing) != (to.total, to.standing)
                    || (to.total.is_some() && old.scale != new.scale) =>
            {
                reasons(from, to, old, new)
            }
            (None, Some(to)) if to.total.is_some() => vec!["new in the class".into()],
            (Some(from), None) if from.total.is_some() => vec!["no longer in the class".into()],
            _ => return None,
        };
        Some(Change {
            name: who.name.clone(),
            login: who.login.clone(),
            from: from.cloned(),
            to: to.cloned(),
            why,
        })
    };
    let mut changes = Vec::from_iter(pairs.into_iter().filter_map(change));
    changes.sort_by_cached_key(|change| (names::words(&change.name), change.login.clone()));
    changes
}

fn reasons(before: &Sum, now: &Sum, old: &Record, new: &Record) -> Vec<String> {
    let mut reasons = Vec::from_iter(match (&before.submission, &now.submission) {
        (None, Some(_)) => Some("has a submission now".to_string()),
        (Some(_), None) => Some("no longer has a submission".into()),
        (earlier, id) if earlier != id => Some("takes the mark of another submission".into()),
        _ => reason_in_the_steps(before, now, old, new),
    });
    let shown = |mark: Option<&Points>| mark.map_or("none".into(), Points::to_string);
    let names = BTreeSet::from_iter(before.terms.keys().chain(now.terms.keys()));
    let terms = names
        .into_iter()
        .map(|name| (name.as_str(), before.terms.get(name), now.terms.get(name)));
    let terms = [("scale", Some(&old.scale), Some(&new.scale))]
        .into_iter()
        .chain(terms);
    reasons.extend(
        terms
            .filter(|(_, from, to)| from != to)
            .map(|(name, from, to)| format!("{name} {} to {}", shown(from), shown(to))),
    );
    reasons.extend(
        reasons
            .is_empty()
            .then(|| "decided in adjustments.csv".into()),
    );
    reasons
}

/// Explains a change in the points from one submission's steps, if there is one.
fn reason_in_the_steps(before: &Sum, now: &Sum, old: &Record, new: &Record) -> Option<String> {
    let both = || {
        now.steps
            .iter()
            .filter_map(|(id, now)| Some((id.rsplit('/').next()?, before.steps.get(id)?, now)))
    };
    let moved = both().filter(|(_, from, to)| from.0 != to.0);
    let mut moved =
        Vec::from_iter(moved.map(|(name, from, to)| format!("{name} {} to {}", from.0, to.0)));
    let differ =
        |ours: &Option<_>, theirs: &Option<_>| ours.is_some() && theirs.is_some() && ours != theirs;
    let tests = before.tests.zip(now.tests).filter(|(from, to)| from != to);
    let cause = match (before.steps.is_empty(), now.steps.is_empty()) {
        (true, false) => return Some("it can be judged now".into()),
        (false, true) => return Some("it can no longer be judged".into()),
        _ if moved.is_empty() && tests.is_none() => return None,
        // `code` hashes only the marked steps, so marking other steps changes it too.
        _ if differ(&before.code, &now.code) && !before.steps.keys().eq(now.steps.keys()) => {
            "other steps are marked"
        }
        _ if differ(&before.code, &now.code) => "other code was handed in",
        _ if moved.is_empty() || both().any(|(_, from, to)| from.1 != to.1) => "the rubric changed",
        _ if before.by_hand != now.by_hand && !differ(&old.tests, &new.tests) => "marked by hand",
        _ if old.tests != new.tests => "the tests or the grader changed",
        _ => "it was judged again",
    };
    moved.extend(
        tests
            .filter(|_| moved.is_empty())
            .map(|(from, to)| format!("tests {from} to {to}")),
    );
    Some(format!("{cause} ({})", moved.join(", ")))
}
