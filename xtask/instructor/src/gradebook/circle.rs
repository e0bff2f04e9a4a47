//! The part of a class whose marks are worked out again. A save in `review` changes a few marks, and
//! should take no longer in a large class.

use std::collections::BTreeSet;

use super::{Gradebook, Id};

/// Some submissions and students, with all those whose marks or flags depend on theirs.
pub(super) struct Circle {
    /// Indices into [`Gradebook::entries`], in order.
    pub entries: Vec<usize>,
    /// Indices into [`Gradebook::students`], in order.
    pub students: Vec<usize>,
}

impl Circle {
    pub fn whole(book: &Gradebook) -> Self {
        Self {
            entries: (0..book.entries.len()).collect(),
            students: (0..book.students.len()).collect(),
        }
    }

    /// The circle of the students and submissions with these `ids`. A student is tied to every
    /// submission that names them, since each is compared with their own.
    pub fn around(book: &Gradebook, ids: &BTreeSet<&Id>) -> Self {
        let mut entries = Vec::from_iter(book.entries.iter().map(|it| ids.contains(&it.id)));
        let mut students = vec![false; book.students.len()];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (student, is_in) in book.students.iter().zip(&mut students) {
                let work = || student.entry.iter().chain(&student.others);
                if !*is_in && (ids.contains(&student.id) || work().any(|&at| entries[at])) {
                    work().for_each(|&at| entries[at] = true);
                    (*is_in, has_grown) = (true, true);
                }
            }
        }
        let chosen = |all: Vec<bool>| (0..all.len()).filter(|&index| all[index]).collect();
        Self {
            entries: chosen(entries),
            students: chosen(students),
        }
    }
}
