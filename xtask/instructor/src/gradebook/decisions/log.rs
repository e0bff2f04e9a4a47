//! One entry of `marking.toml`, and its text.

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use xtask::course::parse_versioned;

use super::{Decision, Evidence, LineChange, Saved, Subject, Value};
use crate::formats::{Mark, names};
use crate::gradebook::roster::{Id, Roster};
use crate::rubric::Rubric;

const FORMAT: u32 = 1;

/// When an action was saved. No two actions share it.
pub type EntryTime = DateTime<Utc>;

/// Points and a remark for some students, a settled flag, or an undo. A mark with neither points
/// nor a remark removes what they had.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogEntry {
    /// The entries of one action share it.
    pub time: EntryTime,
    /// The action that it takes back.
    pub undoes: Option<EntryTime>,
    /// The question, as in `ants/wall_ant/armor`.
    pub question: Option<String>,
    /// Or else the name of a manual mark.
    pub manual: Option<String>,
    /// Or else the code of a flag that needs no more attention.
    pub settles: Option<String>,
    /// All that it earns, in place of what the tests give.
    pub points: Option<Mark>,
    /// What it was worth then.
    pub out_of: Option<Mark>,
    /// For the students to read.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub remark: String,
    /// Whether the remark was written while names were hidden.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blind: bool,
    /// Whom it is for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<Recipient>,
    /// The instructor's changes to the step, with which the question passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edit: Vec<LineChange>,
}

/// A submission or a student, with what the instructor had in view.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipient {
    /// The submission's name.
    pub submission: Option<String>,
    /// For a manual mark that is one student's, their login or their name.
    pub student: Option<String>,
    /// The roster's id for either. It counts before the two names, if the roster has it.
    pub id: Option<Id>,
    /// Format 1 allows this hint to a blind submission's name. The roster keeps names, so it is unused.
    pub alias: Option<String>,
    /// Whether they were marked apart from their group, whose marks then pass them by.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
    /// As [`Evidence::work`].
    pub work: Option<String>,
    /// As [`Evidence::verdict`].
    pub verdict: Option<String>,
    /// As [`Evidence::adjustment`].
    pub adjustment: Option<Mark>,
    /// As [`Evidence::team`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub team: Vec<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Log {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    entry: Vec<LogEntry>,
}

/// The entries of a file, the oldest first.
pub fn parse(text: &str) -> Result<Vec<LogEntry>> {
    let mut entries = parse_versioned::<Log>(text, FORMAT)?.entry;
    for (entry, number) in entries.iter().zip(1..) {
        let place = || format!("in entry {number}, which has the time {:?}", entry.time);
        entry.check().with_context(place)?;
    }
    entries.sort_by_key(|entry| entry.time);
    Ok(entries)
}

impl LogEntry {
    /// The name of its question or its manual mark.
    pub fn subject(&self) -> Option<&str> {
        self.question.as_deref().or(self.manual.as_deref())
    }

    /// Whether it removes a mark.
    pub fn is_blank(&self) -> bool {
        self.points.is_none() && self.remark.is_empty()
    }

    /// The decisions in it. It fails if one is for nobody in the `roster`.
    pub fn decisions(&self, rubric: &Rubric, roster: &Roster) -> Result<Vec<Decision>> {
        let subject = match (&self.question, &self.manual, &self.settles) {
            (Some(name), ..) => Subject::Question(name.clone()),
            (_, Some(name), _) => {
                // As in adjustments.csv, a title's case and accents do not count.
                let is_it = |title: &&String| {
                    *title == name || names::squashed(title) == names::squashed(name)
                };
                Subject::Manual(rubric.manual.keys().find(is_it).unwrap_or(name).clone())
            }
            (.., Some(code)) => {
                return Ok(vec![Decision::typed(
                    Id::default(),
                    Subject::Settled(code.clone()),
                    Value::None,
                    "",
                )]);
            }
            _ => return Ok(Vec::new()),
        };
        let decision = |to: &Recipient| {
            Ok(Decision {
                owner: self.owner(to, roster)?,
                subject: subject.clone(),
                value: self.points.map_or(Value::None, Value::Points),
                remark: self.remark.clone(),
                evidence: Evidence {
                    out_of: self.out_of,
                    work: to.work.clone(),
                    verdict: to.verdict.clone(),
                    adjustment: to.adjustment,
                    team: to.team.clone(),
                },
                saved: Some(Saved {
                    time: self.time,
                    edit: self.edit.clone(),
                    is_alone: to.alone,
                    was_blind: self.blind,
                }),
            })
        };
        self.to.iter().map(decision).collect()
    }

    /// The student or the submission that `to` stands for. A mark that partners were given together,
    /// each by name, is on their submission.
    fn owner(&self, to: &Recipient, roster: &Roster) -> Result<Id> {
        if let Some(id) = to.id.as_ref().filter(|id| roster.is_called(id, &id.0)) {
            return Ok(id.clone());
        }
        let together = self
            .to
            .iter()
            .filter(|other| other.submission == to.submission && !other.alone);
        match (&to.submission, &to.student) {
            (Some(name), student)
                if student.is_none()
                    || self.question.is_some()
                    || (!to.alone && together.count() > 1) =>
            {
                roster.find(name)
            }
            (_, Some(name)) => roster.find_student_first(name),
            _ => anyhow::bail!("`to` needs a `submission` or a `student`"),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(self.time != EntryTime::default(), "`time` is missing");
        let kinds = [
            self.question.is_some(),
            self.manual.is_some(),
            self.settles.is_some(),
            self.undoes.is_some(),
        ];
        ensure!(
            kinds.into_iter().filter(|&is_it| is_it).count() == 1,
            "it needs just one of `question`, `manual`, `settles` and `undoes`"
        );
        ensure!(
            self.subject().is_none() || !self.to.is_empty(),
            "`to` names nobody"
        );
        if let Some(points) = self.points {
            let most = self.out_of.context("`points` needs `out_of`")?;
            ensure!(
                (Mark::ZERO..=most).contains(&points),
                "`points` goes from 0 to {most}, and cannot be {points}"
            );
        }
        Ok(())
    }

    /// What is added to the file for it, with a line for each recipient and each change.
    pub(super) fn to_toml(&self) -> Result<String> {
        self.check()?;
        let mut document = toml_edit::ser::to_document(self)?;
        let lists = document
            .iter_mut()
            .filter_map(|(_, item)| item.as_array_mut());
        for list in lists {
            for value in list.iter_mut() {
                value.decor_mut().set_prefix("\n    ");
            }
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        Ok(format!("\n[[entry]]\n{document}"))
    }
}
