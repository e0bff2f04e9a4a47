//! Step 2: sorting with the standard library.
//!
//! Chapter: docs/src/sorting/s02_sort_heures.md
//! Check:   cargo xtask check sorting/sort_heures

use crate::{Heure, Lesson};

/// Puts the times in order, earliest first.
pub fn sort_heures(heures: &mut [Heure]) {
    todo!("sort the times")
}

/// Puts the lessons in the order of their start. Lessons that start together
/// keep the order that they had.
pub fn sort_timetable(lessons: &mut [Lesson]) {
    todo!("sort the lessons by their start")
}
