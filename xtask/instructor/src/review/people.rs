//! Labels for submissions and students: real names, or pseudonyms when names are hidden.

use xtask::disk::Digest;

use crate::gradebook::{Gradebook, Slot, listed};

pub struct People {
    entries: Vec<Pseudonym>,
    students: Vec<Pseudonym>,
}

/// An anonymous identity for a submission or a student.
struct Pseudonym {
    /// A hash of the id, used in addresses. A regrade does not change it.
    handle: String,
    /// Counts from 1 in the order of the handles, so it does not reveal alphabetical order.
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
            entries: pseudonyms(entries.collect()),
            students: pseudonyms(students.collect()),
        }
    }

    /// The handle that identifies the owner of `slot` in an address.
    pub fn handle(&self, slot: Slot) -> &str {
        match slot {
            Slot::Answer { entry, .. } => &self.entries[entry].handle,
            Slot::Manual { student, .. } => &self.students[student].handle,
        }
    }

    /// The handle of the submission at index `at`.
    pub fn handle_of_entry(&self, at: usize) -> &str {
        &self.entries[at].handle
    }

    /// The index of the submission that has `handle`, or whose student has it.
    pub fn entry_with(&self, book: &Gradebook, handle: &str) -> Option<usize> {
        let find = |all: &[Pseudonym]| all.iter().position(|one| one.handle == handle);
        find(&self.entries).or_else(|| book.students[find(&self.students)?].entry)
    }

    /// A sort key for the owner of `slot` that does not depend on names.
    pub fn rank(&self, book: &Gradebook, slot: Slot) -> (usize, &str) {
        let number = entry_of(book, slot).map_or(usize::MAX, |at| self.entries[at].number);
        (number, self.handle(slot))
    }

    /// What to call the owner of `slot`.
    pub fn name(&self, book: &Gradebook, slot: Slot, is_hidden: bool) -> String {
        match slot {
            Slot::Answer { entry, .. } => self.name_of_entry(book, entry, is_hidden),
            Slot::Manual { student, .. } if is_hidden => {
                format!("Student {}", self.students[student].number)
            }
            Slot::Manual { student, .. } => book.students[student].label(),
        }
    }

    /// What to call the submission at index `at`.
    pub fn name_of_entry(&self, book: &Gradebook, at: usize, is_hidden: bool) -> String {
        let entry = &book.entries[at];
        match entry.students[..] {
            _ if is_hidden => self.submission(at),
            [] => entry.name().into(),
            _ => listed(book.students_of(entry).map(|student| &student.name)),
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

/// The index in `book.entries` of the submission that `slot` is about.
pub fn entry_of(book: &Gradebook, slot: Slot) -> Option<usize> {
    match slot {
        Slot::Answer { entry, .. } => Some(entry),
        Slot::Manual { student, .. } => book.students[student].entry,
    }
}

fn pseudonyms(digests: Vec<Digest>) -> Vec<Pseudonym> {
    let mut sorted = digests.clone();
    sorted.sort();
    let pseudonym = |digest: Digest| Pseudonym {
        number: sorted.partition_point(|other| *other < digest) + 1,
        handle: digest.to_string()[..16].into(),
    };
    digests.into_iter().map(pseudonym).collect()
}
