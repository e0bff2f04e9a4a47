//! What the page calls submissions and students, with their names or without.

use xtask::disk::Digest;

use crate::gradebook::{Gradebook, Slot};

pub struct People {
    entries: Vec<Pseudonym>,
    students: Vec<Pseudonym>,
}

/// A submission or a student, with no name.
struct Pseudonym {
    /// For addresses. It stays the same after a regrade.
    handle: String,
    /// From 1, in the order of the handles, which says nothing of the alphabet.
    number: usize,
}

impl People {
    pub fn of(book: &Gradebook) -> Self {
        let entries = book.entries.iter().map(|entry| Digest::of([&entry.id.0]));
        let students = book
            .students
            .iter()
            .map(|student| Digest::of(["student", &student.id.0]));
        Self {
            entries: strangers(entries.collect()),
            students: strangers(students.collect()),
        }
    }

    /// Stands for the owner of `slot` in an address.
    pub fn handle(&self, slot: Slot) -> &str {
        match slot {
            Slot::Answer { entry, .. } => &self.entries[entry].handle,
            Slot::Manual { student, .. } => &self.students[student].handle,
        }
    }

    /// Where the owner of `slot` stands in a list that has no names.
    pub fn rank(&self, book: &Gradebook, slot: Slot) -> (usize, &str) {
        let number = entry_of(book, slot).map_or(usize::MAX, |at| self.entries[at].number);
        (number, self.handle(slot))
    }

    /// What to call the owner of `slot`.
    pub fn name(&self, book: &Gradebook, slot: Slot, is_hidden: bool) -> String {
        match slot {
            Slot::Answer { entry, .. } if is_hidden => self.submission(entry),
            Slot::Manual { student, .. } if is_hidden => {
                format!("Student {}", self.students[student].number)
            }
            Slot::Manual { student, .. } => book.students[student].label(),
            Slot::Answer { entry, .. } => {
                let entry = &book.entries[entry];
                let names: Vec<_> = book
                    .students_of(entry)
                    .map(|student| student.name.as_str())
                    .collect();
                if names.is_empty() {
                    entry.name().into()
                } else {
                    names.join(", ")
                }
            }
        }
    }

    /// What to call the partners who have these manual marks.
    pub fn team(&self, book: &Gradebook, slots: &[Slot], is_hidden: bool) -> String {
        match entry_of(book, slots[0]) {
            Some(entry) if is_hidden => self.submission(entry),
            _ => {
                let names = slots.iter().map(|&slot| self.name(book, slot, is_hidden));
                names.collect::<Vec<_>>().join(", ")
            }
        }
    }

    pub fn submission(&self, entry: usize) -> String {
        format!("Submission {}", self.entries[entry].number)
    }
}

/// The place of the submission that `slot` is about.
pub fn entry_of(book: &Gradebook, slot: Slot) -> Option<usize> {
    match slot {
        Slot::Answer { entry, .. } => Some(entry),
        Slot::Manual { student, .. } => book.students[student].entry,
    }
}

fn strangers(digests: Vec<Digest>) -> Vec<Pseudonym> {
    let mut sorted = digests.clone();
    sorted.sort();
    let stranger = |digest: Digest| Pseudonym {
        number: sorted.partition_point(|other| *other < digest) + 1,
        handle: digest.to_string()[..16].into(),
    };
    digests.into_iter().map(stranger).collect()
}
