//! The last run of a folder that has no history, read from its `results.json`.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use chrono::{DateTime, Local};
use serde::Deserialize;

use super::record::{Decision, Record, Sum, Tested};
use crate::formats::Mark;
use crate::gradebook::Standing;

/// The parts of the file that every version has.
#[derive(Debug, Deserialize)]
pub struct Results {
    max_mark: Mark,
    submissions: Vec<Submission>,
    #[serde(skip)]
    written: DateTime<Local>,
}

#[derive(Debug, Deserialize)]
struct Submission {
    id: String,
    status: Standing,
    bonus: Mark,
    total: Option<Mark>,
    tests_mark: Option<Mark>,
    manual: Option<BTreeMap<String, Option<Mark>>>,
    penalty: Option<Mark>,
    correction: Option<Mark>,
    overridden: bool,
    comment: String,
    late: Option<String>,
    steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
struct Step {
    id: String,
    bonus: bool,
    points: Mark,
    max_points: Mark,
}

impl Results {
    /// Nothing, if there is no such file that can be read: every run rewrites it anyway.
    pub fn load(path: &Path) -> Option<Self> {
        let results = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        Some(Self {
            written: fs::metadata(path).ok()?.modified().ok()?.into(),
            ..results
        })
    }

    /// It has marks by submission, so each goes to the students of that submission in `now`.
    pub fn into_record(self, now: &Record) -> Record {
        let by_id: HashMap<_, _> = self.submissions.iter().map(|old| (&old.id, old)).collect();
        let earlier = |sum: &Sum| Some(by_id.get(sum.submission.as_ref()?)?.for_student(sum));
        Record {
            date: self.written.date_naive(),
            scale: self.max_mark,
            tests: None,
            students: now.students.iter().filter_map(earlier).collect(),
            is_from_review: false,
            replaced: Vec::new(),
        }
    }
}

impl Submission {
    fn for_student(&self, student: &Sum) -> Sum {
        let bonus_steps = self.steps.iter().filter(|step| step.bonus);
        let bonus_points = bonus_steps.map(|step| step.points).sum();
        let tested = self
            .tests_mark
            .filter(|_| !self.steps.is_empty())
            .map(|mark| Tested { mark, bonus_points });
        Sum {
            standing: self.status,
            total: self.total,
            code: None,
            steps: self
                .steps
                .iter()
                .map(|step| (step.id.clone(), (step.points, step.max_points)))
                .collect(),
            tested,
            bonus: self.bonus,
            manual: self.manual.clone().unwrap_or_default(),
            penalty: self.penalty.unwrap_or_default(),
            lateness: self.late.clone(),
            decision: Decision {
                correction: self.correction.unwrap_or_default(),
                r#override: self.total.filter(|_| self.overridden),
                comment: self.comment.clone(),
            },
            by_hand: String::new(),
            decided_on: tested,
            ..student.clone()
        }
    }
}
