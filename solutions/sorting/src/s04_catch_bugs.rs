//! Step 4, bonus: you write the tests.
//!
//! Chapter: docs/src/sorting/s04_catch_bugs.md
//! Check:   cargo xtask check sorting/catch_bugs
//!
//! Each function gets the code to test as its parameter. It must panic if that code is wrong, and
//! return if it is right. Do not put `#[test]` on them.

// BEGIN ANSWER
use crate::notation::heure;
// STUB // Add `use crate::notation::heure;` to write times.
// END ANSWER
use crate::{Heure, Lesson};

/// Tests `search(numbers, wanted)`. The numbers must be sorted, smallest first, and may repeat.
/// It gives the index of the first one that equals `wanted`, or `None` if none does.
pub fn test_search(search: impl Fn(&[u32], u32) -> Option<usize>) {
    // BEGIN ANSWER
    assert_eq!(search(&[], 10), None, "an empty list");
    assert_eq!(search(&[10], 10), Some(0), "a single number");

    let numbers = [10, 20, 30, 40, 50];
    assert_eq!(search(&numbers, 10), Some(0), "the first number");
    assert_eq!(search(&numbers, 30), Some(2), "the middle number");
    assert_eq!(search(&numbers, 50), Some(4), "the last number");
    assert_eq!(search(&numbers, 5), None, "below them all");
    assert_eq!(search(&numbers, 25), None, "between two");
    assert_eq!(search(&numbers, 55), None, "above them all");

    assert_eq!(search(&[10, 20, 20, 20, 30], 20), Some(1), "a repeat");
    // STUB todo!("call `search`, and assert what it must give")
    // END ANSWER
}

/// Tests `clashes(lessons)`. The lessons may be in any order. It gives each time at which two or
/// more of them start, whatever their subjects. Each such time is there once, in any order.
pub fn test_clashes(clashes: impl Fn(&[Lesson]) -> Vec<Heure>) {
    // BEGIN ANSWER
    let check = |lessons: &[(&str, &str)], expected: &[&str]| {
        let found = clashes(&timetable(lessons));
        // The order is free, so `assert_eq!` on the lists would refuse a right answer.
        let has_them_all = expected.iter().all(|time| found.contains(&heure(time)));
        assert!(
            has_them_all && found.len() == expected.len(),
            "{lessons:?} must give {expected:?}, not {found:?}"
        );
    };
    check(&[], &[]);
    check(&[("8h00", "Rust"), ("9h00", "Rust")], &[]);
    check(&[("8h00", "Rust"), ("8h30", "Java")], &[]);
    check(&[("8h00", "Rust"), ("8h00", "Java")], &["8h00"]);
    check(&[("8h00", "Rust"), ("8h00", "Rust")], &["8h00"]);

    let three = [("8h00", "Rust"), ("8h00", "Java"), ("8h00", "Sport")];
    check(&three, &["8h00"]);

    let far_apart = [
        ("9h00", "Rust"),
        ("8h00", "Java"),
        ("9h00", "Sport"),
        ("8h00", "Music"),
    ];
    check(&far_apart, &["8h00", "9h00"]);
    // STUB todo!("call `clashes`, and assert what it must give")
    // END ANSWER
}
// BEGIN ANSWER

/// The lessons with these starts and subjects.
fn timetable(lessons: &[(&str, &str)]) -> Vec<Lesson> {
    lessons
        .iter()
        .map(|&(start, subject)| Lesson {
            start: heure(start),
            subject: subject.to_string(),
        })
        .collect()
}
// END ANSWER
