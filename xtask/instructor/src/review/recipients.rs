//! Turns what a page shows into the recipients of a log's entry, and back.

use std::collections::BTreeSet;

use super::people::entry_of;
use super::view::{Scope, View};
use crate::gradebook::decisions::{
    Decided, EntryTime, Evidence, LogEntry, Recipient, Subject, is_for_a_report,
};
use crate::gradebook::{Entry, Slot};

impl<'a> View<'a> {
    /// The recipients to record in `marking.toml` when `slots` are marked together. A manual mark
    /// belongs to the submission if the whole team shares it or it is for a report, and otherwise
    /// to the student.
    pub fn recipients(self, slots: &[Slot], scope: Scope) -> Vec<Recipient> {
        let mut all: Vec<Recipient> = Vec::new();
        for &slot in slots {
            let Evidence {
                work,
                verdict,
                adjustment,
                ..
            } = self.book.evidence(slot);
            let alone = match scope {
                Scope::Group => false,
                Scope::One => true,
                Scope::Alike => self.given(slot).is_some_and(|given| given.saved.is_alone),
            };
            let mut to = Recipient {
                work,
                verdict,
                adjustment,
                alone,
                ..Recipient::default()
            };
            let entry = entry_of(self.book, slot).map(|at| &self.book.entries[at]);
            if let Slot::Manual { student, part } = slot {
                let is_shared = slots.len() > 1
                    || is_for_a_report(&slot.subject(&self.book.rubric).to_string());
                let has_all = |entry: &&Entry| {
                    entry
                        .students
                        .iter()
                        .all(|&student| slots.contains(&Slot::Manual { student, part }))
                };
                match entry
                    .filter(has_all)
                    .filter(|_| is_shared && scope == Scope::Group)
                {
                    Some(entry) => to.team = self.book.facts_of(entry).team,
                    None => {
                        let student = &self.book.students[student];
                        all.push(Recipient {
                            student: Some(student.label()),
                            id: Some(student.id.clone()),
                            ..to
                        });
                        continue;
                    }
                }
            }
            all.extend(entry.map(|entry| Recipient {
                submission: Some(entry.submission.id.0.clone()),
                id: Some(entry.id.clone()),
                ..to
            }));
        }
        all.dedup();
        all
    }

    /// The first answer or manual mark that `entry` is for, if the class has it.
    pub fn slot_of(self, entry: &LogEntry) -> Option<Slot> {
        let (book, rubric) = (self.book, &self.book.rubric);
        let decision = entry
            .decisions(None, rubric, &book.records.roster)
            .ok()?
            .into_iter()
            .next()?;
        let at = book
            .entries
            .iter()
            .position(|entry| entry.id == decision.owner);
        match &decision.subject {
            Subject::Question(name) => {
                let (step, question, _) = rubric.questions().find(|(.., other)| other == name)?;
                Some(Slot::Answer {
                    entry: at?,
                    step,
                    question,
                })
            }
            Subject::Manual(name) => Some(Slot::Manual {
                student: book.students.iter().position(|student| {
                    student.id == decision.owner || (at.is_some() && student.entry == at)
                })?,
                part: rubric.manual.keys().position(|other| other == name)?,
            }),
            _ => None,
        }
    }

    /// What a new mark for `slots` overrules, as [`LogEntry::overrules`].
    pub fn overruled_on(self, slots: &[Slot]) -> Vec<EntryTime> {
        self.overruled(
            slots
                .iter()
                .map(|&slot| (self.book.decided_on(slot), slot.subject(&self.book.rubric))),
        )
    }

    /// The times of the markers' entries on each of these subjects. Empty unless the lecturer is marking.
    pub fn overruled(
        self,
        subjects: impl Iterator<Item = (Decided<'a>, Subject)>,
    ) -> Vec<EntryTime> {
        let latest = subjects.flat_map(|(decided, subject)| decided.latest(&subject));
        let of_markers =
            latest.filter(|decision| self.is_lecturer() && decision.marker().is_some());
        Vec::from_iter(BTreeSet::from_iter(
            of_markers.filter_map(|decision| decision.time()),
        ))
    }
}
