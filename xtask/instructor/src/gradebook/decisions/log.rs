//! The format of `marking.toml` and of each marker's file: parsing, checking and writing its entries.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use xtask::course::{KitPath, Points, parse_versioned};

use super::{Decision, Evidence, LineChange, Saved, Subject, Value};
use crate::formats::names;
use crate::gradebook::roster::{Id, Roster};
use crate::rubric::Rubric;

const FORMAT: u32 = 1;

/// When an action was saved. It also identifies the action: no two have the same time.
pub type EntryTime = DateTime<Utc>;

/// Points and a remark for some students, a comment on a line, a settled flag, or an undo. An entry
/// with neither points nor a remark removes the earlier mark.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogEntry {
    /// Shared by all the entries of one action.
    pub time: EntryTime,
    /// The time of the action that this entry undoes.
    pub undoes: Option<EntryTime>,
    /// The question, as in `ants/wall_ant/armor`.
    pub question: Option<String>,
    /// The name of a manual mark, in place of `question`.
    pub manual: Option<String>,
    /// The line that the remark is about, in place of `question`.
    pub line: Option<CodeLine>,
    /// The code of a flag to settle, in place of `question`.
    pub settles: Option<String>,
    /// The total for the question or the manual mark, in place of what the tests give.
    pub points: Option<Points>,
    /// The maximum when the points were given.
    pub out_of: Option<Points>,
    /// For the students to read.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub remark: String,
    /// Whether the remark was written while names were hidden.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blind: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<Recipient>,
    /// The instructor's edit of the step, with which the question passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edit: Vec<LineChange>,
    /// How the points of a manual mark divide among the rubric's criteria.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub criteria: Vec<CriterionMark>,
    /// In the lecturer's log, the times of the markers' entries that this one was chosen over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overrules: Vec<EntryTime>,
}

/// A line of a student's file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CodeLine {
    pub file: KitPath,
    /// From 1.
    pub number: usize,
    /// The line's text without its indent, by which it is found again in a new version of the file.
    pub code: String,
}

/// The points given for one criterion, with the criterion as the marker read it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CriterionMark {
    pub text: String,
    pub points: Points,
    pub out_of: Points,
}

/// A submission or a student that an entry is for, with the evidence for the mark.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipient {
    /// The submission's name.
    pub submission: Option<String>,
    /// For a manual mark that is one student's, their login or their name.
    pub student: Option<String>,
    /// The roster's id. If the roster has this id, it wins over the two names.
    pub id: Option<Id>,
    /// Unused, since the roster keeps names. Format 1 allows it, as a hint to a blind submission's
    /// name.
    pub alias: Option<String>,
    /// Whether the recipient was marked apart from its group, so that the group's marks skip it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
    /// As [`Evidence::work`].
    pub work: Option<String>,
    /// As [`Evidence::verdict`].
    pub verdict: Option<String>,
    /// As [`Evidence::adjustment`].
    pub adjustment: Option<Points>,
    /// As [`Evidence::team`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub team: Vec<Id>,
}

/// The contents of one file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Log {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The marker's name. The lecturer's file has none.
    pub marker: Option<String>,
    /// In a marker's file, the id of the folder of results that it was written for.
    pub class: Option<String>,
    /// Oldest first.
    #[serde(default, rename = "entry")]
    pub entries: Vec<LogEntry>,
}

/// Parses and checks a file of entries.
pub fn parse(text: &str) -> Result<Log> {
    let mut log: Log = parse_versioned(text, FORMAT)?;
    for (entry, number) in log.entries.iter().zip(1..) {
        let place = || format!("in entry {number}, which has the time {:?}", entry.time);
        entry.check().with_context(place)?;
        let is_allowed =
            log.marker.is_none() || (entry.settles.is_none() && entry.overrules.is_empty());
        ensure!(
            is_allowed,
            "{}: only the lecturer settles a flag or overrules a mark",
            place()
        );
    }
    log.entries.sort_by_key(|entry| entry.time);
    Ok(log)
}

/// Those of `new` that are not among the `known` entries. One whose points, remark or recipients
/// were edited in a file is known all the same.
pub fn missing(known: &[LogEntry], mut new: Vec<LogEntry>) -> Vec<LogEntry> {
    let mut by_time: HashMap<EntryTime, Vec<&LogEntry>> = HashMap::new();
    for entry in known {
        by_time.entry(entry.time).or_default().push(entry);
    }
    let mut counts: HashMap<EntryTime, usize> = HashMap::new();
    for entry in &new {
        *counts.entry(entry.time).or_default() += 1;
    }
    new.retain(|entry| {
        let known = by_time.get(&entry.time).map_or(&[][..], Vec::as_slice);
        let is_it = |other: &&LogEntry| {
            (other.subject(), &other.line, &other.to) == (entry.subject(), &entry.line, &entry.to)
        };
        known.len() < counts[&entry.time] && !known.iter().any(is_it)
    });
    new
}

/// The times of the actions that are undone in `entries`, which are oldest first. An undo can itself
/// be undone.
pub fn undone(entries: &[LogEntry]) -> HashSet<EntryTime> {
    let mut undone = HashSet::new();
    for entry in entries.iter().rev() {
        if !undone.contains(&entry.time) {
            undone.extend(entry.undoes);
        }
    }
    undone
}

impl LogEntry {
    /// The name of the entry's question or manual mark.
    pub fn subject(&self) -> Option<&str> {
        self.question.as_deref().or(self.manual.as_deref())
    }

    /// Whether the entry only removes a mark.
    pub fn is_blank(&self) -> bool {
        self.points.is_none() && self.remark.is_empty()
    }

    /// The entry's decisions, one for each recipient. `marker` is `None` for the lecturer. Fails
    /// if a recipient is not in `roster`.
    pub fn decisions(
        &self,
        marker: Option<&str>,
        rubric: &Rubric,
        roster: &Roster,
    ) -> Result<Vec<Decision>> {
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
            _ => match &self.line {
                Some(line) => Subject::Line(line.clone()),
                None => return Ok(Vec::new()),
            },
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
                    marker: marker.map(String::from),
                    criteria: self.criteria.clone(),
                    overrules: self.overrules.clone(),
                }),
            })
        };
        self.to.iter().map(decision).collect()
    }

    /// Resolves `to` to a student or a submission. A mark given to several partners together, each
    /// by name, belongs to their submission.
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
            self.line.is_some(),
            self.settles.is_some(),
            self.undoes.is_some(),
        ];
        ensure!(
            kinds.into_iter().filter(|&is_it| is_it).count() == 1,
            "it needs just one of `question`, `manual`, `line`, `settles` and `undoes`"
        );
        ensure!(
            (self.subject().is_none() && self.line.is_none()) || !self.to.is_empty(),
            "`to` names nobody"
        );
        if let Some(points) = self.points {
            let most = self.out_of.context("`points` needs `out_of`")?;
            ensure!(
                (Points::ZERO..=most).contains(&points),
                "`points` goes from 0 to {most}, and cannot be {points}"
            );
        }
        Ok(())
    }

    /// The text to append to the file, with a line for each recipient and each change.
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
