//! Step 2: sorting with the standard library.
//!
//! Chapter: docs/src/sorting/s02_sort_heures.md
//! Check:   cargo xtask check sorting/sort_heures

use std::collections::BTreeMap;

use crate::{Heure, Lesson};

/// Puts the times in order, earliest first.
pub fn sort_heures(heures: &mut [Heure]) {
    heures.sort_unstable_by_key(|heure| (heure.hours(), heure.minutes()));
}

/// Puts the lessons in the order of their start. Lessons that start together
/// keep the order that they had.
pub fn sort_timetable(lessons: &mut [Lesson]) {
    // The former place breaks ties, so the order is stable.
    let ordered: BTreeMap<(u32, usize), Lesson> = lessons
        .iter()
        .enumerate()
        .map(|(place, lesson)| {
            (
                (lesson.start.minutes_since_midnight(), place),
                lesson.clone(),
            )
        })
        .collect();
    for (slot, lesson) in lessons.iter_mut().zip(ordered.into_values()) {
        *slot = lesson;
    }
}
