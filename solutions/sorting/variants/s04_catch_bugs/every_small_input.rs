//! No case is chosen by hand. It tries every small input, and checks what the rule says of the answer.

use crate::notation::heure;
use crate::{Heure, Lesson};

/// Every list of up to `longest` of the `items`, with repeats.
fn lists<T: Clone>(items: &[T], longest: usize) -> Vec<Vec<T>> {
    let mut all = vec![Vec::new()];
    if longest > 0 {
        for rest in lists(items, longest - 1) {
            for item in items {
                all.push([&rest[..], std::slice::from_ref(item)].concat());
            }
        }
    }
    all
}

pub fn test_search(search: impl Fn(&[u32], u32) -> Option<usize>) {
    for numbers in lists(&[1, 3, 5], 3).iter().filter(|list| list.is_sorted()) {
        for wanted in 0..=6 {
            match search(numbers, wanted) {
                Some(index) => {
                    assert_eq!(numbers.get(index), Some(&wanted));
                    assert!(!numbers[..index].contains(&wanted));
                }
                None => assert!(!numbers.contains(&wanted)),
            }
        }
    }
}

pub fn test_clashes(clashes: impl Fn(&[Lesson]) -> Vec<Heure>) {
    let kinds = [("8h00", "Rust"), ("8h00", "Java"), ("8h30", "Rust")];
    let kinds = kinds.map(|(start, subject)| Lesson {
        start: heure(start),
        subject: subject.to_string(),
    });
    for lessons in lists(&kinds, 4) {
        let found = clashes(&lessons);
        for time in [heure("8h00"), heure("8h30")] {
            let starting = lessons.iter().filter(|lesson| lesson.start == time).count();
            let listed = found.iter().filter(|&&other| other == time).count();
            assert_eq!(listed, usize::from(starting >= 2), "{time} in {lessons:?}");
        }
    }
}
