//! Which entries of the log hold now, and what has changed under them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{EntryTime, Finder, LineChange, LogEntry, Marking, Recipient, Slot};
use crate::formats::Mark;
use crate::gradebook::Gradebook;

/// The marks that hold for one gradebook.
#[derive(Debug, Default)]
pub struct HandMarks {
    /// The latest for each answer and each manual mark.
    pub given: BTreeMap<Slot, Given>,
    /// The marks whose question, submission or student it lacks: each with its subject and owner.
    pub unmatched: BTreeSet<(String, String)>,
}

/// A mark that a person gave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Given {
    /// When.
    pub time: EntryTime,
    /// Out of what it is worth now. A manual mark may have only a remark so far.
    pub points: Option<Mark>,
    /// For the student.
    pub remark: String,
    /// The changes with which the question passes.
    pub edit: Vec<LineChange>,
    /// Whether it was given apart from its group.
    pub is_alone: bool,
    /// What has changed since.
    pub flags: Vec<Flag>,
}

/// Why a person should look at a mark again. Saving it again says that they have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flag {
    /// The tests give the question's points, in place of the mark.
    Passes,
    /// Other code was handed in.
    Code,
    /// Another report was handed in.
    Report,
    /// The question fails in another way.
    Verdict,
    /// It was given out of this, and is scaled.
    Worth(Mark),
    /// `adjustments.csv` has gained this correction, which may be for the same mistake.
    Correction(Mark),
    /// `adjustments.csv` has gained this value for the same manual mark, in place of the mark.
    Replaced(Mark),
}

impl Given {
    /// Whether its points count.
    pub fn counts(&self) -> bool {
        let stands_in = |flag: &Flag| matches!(flag, Flag::Passes | Flag::Replaced(_));
        !self.flags.iter().any(stands_in)
    }
}

impl HandMarks {
    /// Reads `marking` for `book`, of which `finder` has the names.
    pub fn new(marking: &Marking, book: &Gradebook, finder: &Finder) -> Self {
        let undone = marking.undone();
        let mut latest = BTreeMap::new();
        let mut unmatched = BTreeSet::new();
        for entry in marking
            .entries()
            .iter()
            .filter(|entry| !undone.contains(&entry.time))
        {
            for to in &entry.to {
                if let Some(slot) = finder.slot(book, entry, to) {
                    latest.insert(slot, (entry, to));
                    continue;
                }
                let owner = to.student.clone().or(to.submission.clone().map(|id| id.0));
                let key = (
                    entry.subject().unwrap_or_default().to_string(),
                    owner.unwrap_or_default(),
                );
                if entry.is_blank() {
                    unmatched.remove(&key);
                } else {
                    unmatched.insert(key);
                }
            }
        }
        latest
            .retain(|slot, (entry, _)| !entry.is_blank() && slot.worth(&book.rubric) > Mark::ZERO);
        let given = latest.into_iter().map(|(slot, (entry, then))| {
            let now = finder.recipient(book, slot);
            (slot, given(book, slot, entry, then, &now))
        });
        Self {
            given: given.collect(),
            unmatched,
        }
    }
}

fn given(
    book: &Gradebook,
    slot: Slot,
    entry: &LogEntry,
    then: &Recipient,
    now: &Recipient,
) -> Given {
    let worth = slot.worth(&book.rubric);
    let out_of = entry.out_of.unwrap_or(worth);
    let points = entry.points.map(|points| points.rescaled(out_of, worth));
    // An entry that a person typed may not say what it was given for.
    let differs = |then: &Option<String>, now| then.is_some() && then != now;
    let has_other_work = differs(&then.work, &now.work);
    let rescaled = (out_of != worth && points > Some(Mark::ZERO)).then_some(Flag::Worth(out_of));
    let typed_since = now.adjustment.filter(|_| now.adjustment != then.adjustment);
    let flags = match slot {
        Slot::Answer {
            entry,
            step,
            question,
        } if book.entries[entry].passes(step, question) => {
            vec![Some(Flag::Passes)]
        }
        Slot::Answer { .. } => vec![
            has_other_work.then_some(Flag::Code),
            differs(&then.verdict, &now.verdict).then_some(Flag::Verdict),
            rescaled,
            typed_since
                .filter(|_| points > Some(Mark::ZERO))
                .map(Flag::Correction),
        ],
        Slot::Manual { .. } => vec![
            has_other_work.then_some(Flag::Report),
            rescaled,
            typed_since
                .filter(|&typed| points.is_some_and(|ours| ours != typed))
                .map(Flag::Replaced),
        ],
    };
    Given {
        time: entry.time,
        points,
        remark: entry.remark.clone(),
        edit: entry.edit.clone(),
        is_alone: then.alone,
        flags: flags.into_iter().flatten().collect(),
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passes => {
                f.write_str("The tests now give all its points, so yours are not counted.")
            }
            Self::Code => f.write_str("The code has changed since."),
            Self::Report => f.write_str("The report has changed since."),
            Self::Verdict => f.write_str("It now fails in another way."),
            Self::Worth(then) => write!(f, "It was out of {then} then, and has been scaled."),
            Self::Correction(mark) => write!(
                f,
                "adjustments.csv has had a correction of +{mark} since. If that is for the same mistake, it is credited twice."
            ),
            Self::Replaced(mark) => write!(
                f,
                "adjustments.csv has had {mark} for it since, and that counts."
            ),
        }
    }
}
