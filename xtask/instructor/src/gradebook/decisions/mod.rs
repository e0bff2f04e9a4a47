//! A decision is one thing that the instructor has entered, such as a penalty or an oral mark. Its
//! evidence is the facts that it was made on, kept so that a change in them can be flagged.
//!
//! A decision is typed in `adjustments.csv` or among the rubric's extensions, or saved by `review`
//! in `marking.toml` or in a marker's file. A decision on a submission stays with that submission, and one on a student
//! stays with that student.

mod adjustments;
mod edit;
mod evidence;
mod log;
mod log_file;
mod markers;
mod marking;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

pub use adjustments::Adjustments;
pub use edit::{LineChange, changes_between, with_changes};
pub use evidence::{Changed, Evidence, Facts, is_for_a_report};
pub use log::{CodeLine, CriterionMark, EntryTime, LogEntry, Recipient};
pub use markers::Marker;
pub use marking::Marking;

use xtask::course::Points;

use super::roster::Id;

use crate::rubric::{Moment, Penalty};

/// One thing that the instructor has decided for one student or one submission.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    /// The student or the submission.
    pub owner: Id,
    pub subject: Subject,
    pub value: Value,
    /// The remark that goes with the value, or the text of a comment.
    pub remark: String,
    /// The facts on which the decision was made.
    pub evidence: Evidence,
    /// `None` unless the decision comes from `review`.
    pub saved: Option<Saved>,
}

/// What a decision is about.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Subject {
    /// The points of a question, such as `ants/wall_ant/armor`.
    Question(String),
    /// A part of the mark that a person gives, such as `oral`.
    Manual(String),
    /// A comment on a line of a submission.
    Line(CodeLine),
    /// A penalty, in place of the one that the rule for lateness gives.
    Penalty,
    /// Points added to the mark, or taken off.
    Correction,
    /// A final mark or an absence, in place of everything else.
    Override,
    /// Words for the student.
    Comment,
    /// Which submission gives a student their mark.
    MarkFrom,
    /// A later deadline.
    Extension,
    /// Settles the copy flags that the submission had when the cell was typed.
    CopySeen,
    /// Settles the flag with this code.
    Settled(String),
}

/// What was decided.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    /// The decision has only a remark, or its subject says everything.
    None,
    Points(Points),
    Penalty(Penalty),
    Absent,
    /// The end of an extension.
    Until(Moment),
    /// The target of a `mark_from`: a submission, or a student whose submission is meant.
    From(Id),
}

/// How `review` saved a decision.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    pub time: EntryTime,
    /// The instructor's edit of the step, with which the question passes.
    pub edit: Vec<LineChange>,
    /// Whether the owner was marked apart from its group.
    pub is_alone: bool,
    /// Whether names were hidden when the remark was written.
    pub was_blind: bool,
    /// The marker's name. `None` for the lecturer.
    pub marker: Option<String>,
    /// As [`LogEntry::criteria`].
    pub criteria: Vec<CriterionMark>,
    /// As [`LogEntry::overrules`].
    pub overrules: Vec<EntryTime>,
}

/// The latest decisions, by their owners and subjects.
#[derive(Debug, Default)]
pub struct Decisions {
    /// From `adjustments.csv` and the rubric's extensions.
    pub(super) typed: HashMap<Id, BTreeMap<Subject, Decision>>,
    /// From `review`, with the latest of each person who has marked.
    saved: HashMap<Id, BTreeMap<Subject, Vec<Decision>>>,
}

/// The decisions that bear on one mark: a student's own, and those on their submission.
#[derive(Debug, Clone, Copy)]
pub struct Decided<'a> {
    all: &'a Decisions,
    /// The student, then the submission.
    owners: [Option<&'a Id>; 2],
}

impl Decision {
    /// A decision from a file that a person types in. Its evidence is added later.
    pub fn typed(owner: Id, subject: Subject, value: Value, remark: &str) -> Self {
        Self {
            owner,
            subject,
            value,
            remark: remark.into(),
            evidence: Evidence::default(),
            saved: None,
        }
    }

    pub fn points(&self) -> Option<Points> {
        match self.value {
            Value::Points(points) => Some(points),
            _ => None,
        }
    }

    /// The points, rescaled to be out of `worth`. A typed cell is never rescaled.
    pub fn points_out_of(&self, worth: Points) -> Option<Points> {
        let out_of = self.evidence.out_of.filter(|_| self.saved.is_some());
        Some(self.points()?.rescaled(out_of.unwrap_or(worth), worth))
    }

    /// The name of the marker who saved it. `None` for the lecturer.
    pub fn marker(&self) -> Option<&str> {
        self.saved.as_ref()?.marker.as_deref()
    }

    /// When `review` saved it.
    pub fn time(&self) -> Option<EntryTime> {
        Some(self.saved.as_ref()?.time)
    }

    /// Whether `review` saved this decision only to remove an earlier mark.
    pub fn is_blank(&self) -> bool {
        let is_a_mark = matches!(
            self.subject,
            Subject::Question(_) | Subject::Manual(_) | Subject::Line(_)
        );
        is_a_mark && self.value == Value::None && self.remark.is_empty()
    }
}

impl Decisions {
    /// Indexes the decisions. Of two with the same owner, subject and author, the later is kept.
    pub(super) fn new(typed: Vec<Decision>, saved: Vec<Decision>) -> Self {
        let mut all = Self::default();
        for decision in typed {
            let of_owner = all.typed.entry(decision.owner.clone()).or_default();
            of_owner.insert(decision.subject.clone(), decision);
        }
        all.replace_saved(saved);
        all
    }

    /// Replaces the decisions from `review`.
    /// Returns the owner and the subject of each decision that has changed.
    pub(super) fn replace_saved(&mut self, saved: Vec<Decision>) -> Vec<(Id, Subject)> {
        let before = std::mem::take(&mut self.saved);
        for decision in saved {
            let of_owner = self.saved.entry(decision.owner.clone()).or_default();
            let latest = of_owner.entry(decision.subject.clone()).or_default();
            latest.retain(|earlier| earlier.marker() != decision.marker());
            latest.push(decision);
        }
        let mut changed = Vec::new();
        for (one, other) in [(&before, &self.saved), (&self.saved, &before)] {
            for (owner, of_owner) in one {
                let theirs = other.get(owner);
                for (subject, decisions) in of_owner {
                    if theirs.and_then(|theirs| theirs.get(subject)) != Some(decisions) {
                        changed.push((owner.clone(), subject.clone()));
                    }
                }
            }
        }
        changed
    }

    /// The decisions on a student and on a submission. Either may be `None`.
    pub fn on<'a>(&'a self, student: Option<&'a Id>, submission: Option<&'a Id>) -> Decided<'a> {
        Decided {
            all: self,
            owners: [student, submission],
        }
    }

    /// Every decision, in no order.
    pub fn all(&self) -> impl Iterator<Item = &Decision> {
        let all = self
            .typed
            .values()
            .flat_map(BTreeMap::values)
            .chain(self.saved.values().flat_map(BTreeMap::values).flatten());
        all.filter(|decision| !decision.is_blank())
    }
}

impl<'a> Decided<'a> {
    /// The typed decision on `subject`. A student's own row wins over their submission's.
    pub fn typed(self, subject: &Subject) -> Option<&'a Decision> {
        self.owners
            .into_iter()
            .flatten()
            .find_map(|id| self.all.typed.get(id)?.get(subject))
    }

    /// What each person last saved on `subject`: the lecturer, then the markers by name. Times are
    /// compared only within one person's entries, since each machine has its own clock.
    pub fn latest(self, subject: &Subject) -> Vec<&'a Decision> {
        let owners = self.owners.into_iter().flatten();
        let mut all = Vec::from_iter(
            owners
                .filter_map(|id| self.all.saved.get(id)?.get(subject))
                .flatten(),
        );
        all.sort_by_key(|decision| (decision.marker(), Reverse(decision.time())));
        all.dedup_by_key(|decision| decision.marker());
        all
    }

    /// Those of [`Self::latest`] that stand: they are not removed, nor overruled by the lecturer.
    pub fn opinions(self, subject: &Subject) -> Vec<&'a Decision> {
        let mut all = self.latest(subject);
        let overruled = Vec::from_iter(
            all.iter()
                .flat_map(|decision| &decision.saved)
                .flat_map(|saved| saved.overrules.clone()),
        );
        all.retain(|decision| {
            let is_overruled = decision.marker().is_some()
                && decision
                    .time()
                    .is_some_and(|time| overruled.contains(&time));
            !decision.is_blank() && !is_overruled
        });
        all
    }

    /// The one of [`Self::opinions`] that counts. Where they differ, it has the lecturer's points, or
    /// else the lowest, and the gradebook holds the mark.
    pub fn saved(self, subject: &Subject) -> Option<&'a Decision> {
        let all = self.opinions(subject);
        let with_points = all.iter().filter(|decision| decision.points().is_some());
        let chosen =
            with_points.min_by_key(|decision| (decision.marker().is_some(), decision.points()));
        let points = chosen.and_then(|decision| decision.points());
        all.into_iter()
            .filter(|decision| decision.points() == points)
            .max_by_key(|decision| decision.time())
    }

    /// The remarks of all [`Self::opinions`], each on its own line. One that another repeats is left out.
    pub fn remark(self, subject: &Subject) -> String {
        let mut remarks: Vec<&str> = Vec::new();
        for remark in self
            .opinions(subject)
            .into_iter()
            .map(|decision| decision.remark.as_str())
        {
            if !remarks.iter().any(|kept| kept.contains(remark)) {
                remarks.retain(|kept| !remark.contains(kept));
                remarks.push(remark);
            }
        }
        remarks.join("\n")
    }

    /// The decision on `subject` that counts. If there is both a typed and a saved one, the later
    /// wins: `review` records the cell that it replaces, so a cell with any other value is newer.
    pub fn get(self, subject: &Subject) -> Option<&'a Decision> {
        match (self.typed(subject), self.saved(subject)) {
            (Some(typed), Some(saved))
                if saved.points().is_some() && saved.evidence.adjustment == typed.points() =>
            {
                Some(saved)
            }
            (typed, saved) => typed.or(saved),
        }
    }

    /// The value of the decision that [`Self::get`] finds, or [`Value::None`].
    pub fn value(self, subject: &Subject) -> &'a Value {
        self.get(subject)
            .map_or(&Value::None, |decision| &decision.value)
    }

    /// The points of the decision that [`Self::get`] finds.
    pub fn points(self, subject: &Subject) -> Option<Points> {
        self.get(subject)?.points()
    }

    /// Whether the instructor has entered an `override`: a final mark or an absence.
    pub fn is_overridden(self) -> bool {
        self.get(&Subject::Override).is_some()
    }

    /// Every decision that counts, in the order of their subjects.
    pub fn all(self) -> impl Iterator<Item = &'a Decision> {
        let owners = self.owners.into_iter().flatten();
        let typed = owners
            .clone()
            .filter_map(|id| self.all.typed.get(id))
            .flat_map(BTreeMap::keys);
        let saved = owners
            .filter_map(|id| self.all.saved.get(id))
            .flat_map(BTreeMap::keys);
        let subjects = BTreeSet::from_iter(typed.chain(saved));
        subjects
            .into_iter()
            .filter_map(move |subject| self.get(subject))
    }
}

/// The subject's column in `adjustments.csv`, or its name in `marking.toml`.
impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Question(name) | Self::Manual(name) => name,
            Self::Line(_) => "comment on a line",
            Self::Penalty => "penalty",
            Self::Correction => "correction",
            Self::Override => "override",
            Self::Comment => "comment",
            Self::MarkFrom => "mark_from",
            Self::Extension => "extension",
            Self::CopySeen => "copy_seen",
            Self::Settled(_) => "settled",
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None | Self::Until(_) => Ok(()),
            Self::Points(points) => points.fmt(f),
            Self::Penalty(penalty) => penalty.fmt(f),
            Self::Absent => f.write_str("absent"),
            Self::From(id) => id.fmt(f),
        }
    }
}
