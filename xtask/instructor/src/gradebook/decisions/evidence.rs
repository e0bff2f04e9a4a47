//! Evidence is the facts on which a decision was made. It has changed when a part that was recorded
//! with the decision differs from the current facts.

use serde::{Deserialize, Serialize};
use xtask::course::Points;

use super::{Subject, Value};
use crate::formats::names;
use crate::gradebook::roster::Id;
use crate::rubric::{Penalty, Rubric};

/// A manual mark whose name contains one of these words is for a report.
const REPORTS: [&str; 3] = ["report", "rapport", "compterendu"];

/// The facts about a student or a submission that a decision may rest on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// What the tests give, as in `14.5` or `14.5 + 1`. It is `none` with no work to judge.
    pub tests: String,
    /// How many minutes late the work is, if that is known.
    pub minutes_late: Option<i64>,
    /// The version of the report, if it is known.
    pub report: Option<String>,
    /// The students of a submission.
    pub team: Vec<Id>,
    /// The codes of the submission's copy flags.
    pub copies: Vec<String>,
}

/// What the instructor had in view. A part that is not recorded is never compared.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// What the points were out of.
    pub out_of: Option<Points>,
    /// A hash of the step's code, or the version of the report.
    pub work: Option<String>,
    /// What the grader had found: the failing tests, the tests' mark, the delay or the copies.
    pub verdict: Option<String>,
    /// What `adjustments.csv` had for the same thing: the same manual mark, or a correction.
    pub adjustment: Option<Points>,
    /// For a decision on a submission, its students.
    pub team: Vec<Id>,
}

/// One way in which the evidence of a decision has changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Changed {
    /// The maximum has changed from this value.
    OutOf(Points),
    /// Other code, or another report, was handed in.
    Work,
    /// The grader's finding has changed: (then, now).
    Verdict(String, String),
    /// `adjustments.csv` has gained this value for the same thing.
    Adjustment(Points),
    /// The tests now give the question all its points.
    Passes,
}

/// Whether the manual mark `name` is for a report.
pub fn is_for_a_report(name: &str) -> bool {
    let name = names::squashed(name);
    REPORTS.iter().any(|word| name.contains(word))
}

impl Facts {
    /// The value of [`Self::tests`] when there is no work to judge.
    pub const UNTESTED: &str = "none";

    /// The value of [`Self::tests`] for this mark and these bonus points.
    pub fn tested(mark: Points, bonus_points: Points) -> String {
        match bonus_points {
            Points::ZERO => mark.to_string(),
            bonus => format!("{mark} + {bonus}"),
        }
    }
}

impl Evidence {
    /// Selects the `facts` that a decision on `subject` rests on. For a question, use
    /// `Gradebook::evidence` instead.
    pub fn of(subject: &Subject, value: &Value, facts: &Facts, rubric: &Rubric) -> Self {
        let scale = Some(rubric.scale);
        let (out_of, work, verdict) = match (subject, value) {
            (Subject::Manual(name), _) => (
                // A 0 is the same on any scale.
                rubric
                    .manual
                    .get(name)
                    .copied()
                    .filter(|_| *value != Value::Points(Points::ZERO)),
                facts.report.clone().filter(|_| is_for_a_report(name)),
                None,
            ),
            (Subject::Penalty, value) => {
                let is_in_points = matches!(
                    value,
                    Value::Penalty(Penalty::Points(points)) if *points > Points::ZERO
                );
                (
                    scale.filter(|_| is_in_points),
                    None,
                    facts.minutes_late.map(|minutes| minutes.to_string()),
                )
            }
            (Subject::Correction, Value::Points(Points::ZERO))
            | (Subject::Comment, _)
            | (_, Value::Absent) => (None, None, None),
            (Subject::Correction | Subject::Override, Value::Points(_)) => {
                (scale, None, Some(facts.tests.clone()))
            }
            (Subject::CopySeen, _) => {
                return Self {
                    verdict: Some(facts.copies.join(" ")),
                    ..Self::default()
                };
            }
            _ => return Self::default(),
        };
        Self {
            out_of,
            work,
            verdict,
            adjustment: None,
            team: facts.team.clone(),
        }
    }

    /// Each way in which `now` differs from this evidence.
    pub fn changes(&self, now: &Self) -> Vec<Changed> {
        fn differ<T: PartialEq + Clone>(then: &Option<T>, now: &Option<T>) -> Option<(T, T)> {
            then.clone()
                .zip(now.clone())
                .filter(|(then, now)| then != now)
        }
        let changes = [
            differ(&self.work, &now.work).map(|_| Changed::Work),
            differ(&self.verdict, &now.verdict).map(|(then, now)| Changed::Verdict(then, now)),
            differ(&self.out_of, &now.out_of).map(|(then, _)| Changed::OutOf(then)),
            now.adjustment
                .filter(|_| now.adjustment != self.adjustment)
                .map(Changed::Adjustment),
        ];
        changes.into_iter().flatten().collect()
    }
}

impl Changed {
    /// The change as a sentence, for a decision on `subject`.
    pub fn in_words(&self, subject: &Subject) -> String {
        match (self, subject) {
            (Self::Passes, _) => {
                "The tests now give all its points, so yours are not counted.".into()
            }
            (Self::Work, Subject::Question(_)) => "The code has changed since.".into(),
            (Self::Work, _) => "The report has changed since.".into(),
            (Self::OutOf(then), _) => format!("It was out of {then} then."),
            (Self::Verdict(..), Subject::Question(_)) => "It now fails in another way.".into(),
            (Self::Verdict(then, now), Subject::Penalty) => {
                format!("The work was {then} minutes late then, and is now {now}.")
            }
            (Self::Verdict(then, now), _) => {
                format!("It was made when the tests gave {then}. They now give {now}.")
            }
            (Self::Adjustment(mark), Subject::Question(_)) => format!(
                "adjustments.csv has had a correction of +{mark} since. If that is for the same \
                 mistake, it is credited twice."
            ),
            (Self::Adjustment(mark), _) => {
                format!("adjustments.csv has had {mark} for it since, and that counts.")
            }
        }
    }
}
