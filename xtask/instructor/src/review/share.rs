//! The part of a class that one person marks: some lab groups, some questions, or both.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::topics::{GroupKind, Topic};
use crate::formats::names;
use crate::gradebook::{Gradebook, Slot, listed};

/// With no option, it is the whole class.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Share {
    /// Mark only the students of these lab groups, which the class list gives
    #[arg(long = "group", value_name = "NAME", value_delimiter = ',')]
    groups: Vec<String>,
    /// Mark only these steps, questions (STEP/QUESTION) or manual marks
    #[arg(long = "question", value_name = "NAME", value_delimiter = ',')]
    questions: Vec<String>,
}

impl Share {
    /// Keeps the part of `topics` that is in this share. Fails on a name that `book` does not have.
    pub(super) fn narrow(&self, book: &Gradebook, topics: &mut Vec<Topic>) -> Result<()> {
        let known = BTreeSet::from_iter(
            book.records
                .roster
                .students()
                .values()
                .flat_map(|person| &person.groups),
        );
        for name in &self.groups {
            ensure!(
                !known.is_empty(),
                "no student has a lab group. Grade with `--roster`, and a list that has a column `group`."
            );
            ensure!(
                known.iter().any(|group| group.eq_ignore_ascii_case(name)),
                "there is no lab group `{name}`. The groups are {}.",
                listed(&known)
            );
        }
        for name in &self.questions {
            let mut known = Vec::from_iter(
                topics
                    .iter()
                    .map(|topic| topic.step.as_ref().unwrap_or(&topic.title)),
            );
            known.dedup();
            ensure!(
                topics.iter().any(|topic| is_called(topic, name)),
                "`{name}` is not marked in this class. Name one of these: {}.",
                listed(known)
            );
        }
        topics.retain(|topic| {
            self.questions.is_empty() || self.questions.iter().any(|name| is_called(topic, name))
        });
        for topic in topics {
            for group in &mut topic.groups {
                // Partners are marked together, even if their lab groups differ.
                if group.kind != GroupKind::Team
                    || !group.slots.iter().any(|&slot| self.has(book, slot))
                {
                    group.slots.retain(|&slot| self.has(book, slot));
                }
            }
            topic.groups.retain(|group| !group.slots.is_empty());
        }
        Ok(())
    }

    /// Whether `slot` belongs to a student of these lab groups.
    pub(super) fn has(&self, book: &Gradebook, slot: Slot) -> bool {
        match slot {
            Slot::Answer { entry, .. } => self.has_entry(book, entry),
            Slot::Manual { student, .. } => self.has_student(book, student),
        }
    }

    /// Whether the submission at index `at` has a student of these lab groups.
    pub(super) fn has_entry(&self, book: &Gradebook, at: usize) -> bool {
        let mut students = book.entries[at]
            .students
            .iter()
            .chain(&book.entries[at].senders);
        self.groups.is_empty() || students.any(|&student| self.has_student(book, student))
    }

    fn has_student(&self, book: &Gradebook, index: usize) -> bool {
        let person = book.records.roster.students().get(&book.students[index].id);
        let mut own = person.iter().flat_map(|person| &person.groups);
        self.groups.is_empty()
            || own.any(|group| {
                self.groups
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(group))
            })
    }

    /// The lab groups and the questions, for a heading. Empty for the whole class.
    pub(super) fn in_words(&self) -> String {
        listed(self.groups.iter().chain(&self.questions))
    }
}

/// Whether `name` is that of `topic` or of its step, with or without the track's.
fn is_called(topic: &Topic, name: &str) -> bool {
    let whole = topic.subject.to_string();
    let parts = Vec::from_iter(whole.split('/'));
    let spellings = match parts[..] {
        [track, step, question] if topic.step.is_some() => vec![
            step.to_string(),
            [step, question].concat(),
            [track, step].concat(),
            whole.clone(),
        ],
        _ => vec![whole.clone()],
    };
    spellings
        .iter()
        .any(|known| names::squashed(known) == names::squashed(name))
}
