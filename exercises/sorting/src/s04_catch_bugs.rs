//! Step 4, bonus: you write the tests.
//!
//! Chapter: docs/src/sorting/s04_catch_bugs.md
//! Check:   cargo xtask check sorting/catch_bugs
//!
//! Each function gets the code to test as its parameter. It must panic if that code is wrong, and
//! return if it is right. Do not put `#[test]` on them.

// Add `use crate::notation::heure;` to write times.
use crate::{Heure, Lesson};

/// Tests `search(numbers, wanted)`. The numbers must be sorted, smallest first, and may repeat.
/// It gives the index of the first one that equals `wanted`, or `None` if none does.
pub fn test_search(search: impl Fn(&[u32], u32) -> Option<usize>) {
    todo!("call `search`, and assert what it must give")
}

/// Tests `clashes(lessons)`. The lessons may be in any order. It gives each time at which two or
/// more of them start, whatever their subjects. Each such time is there once, in any order.
pub fn test_clashes(clashes: impl Fn(&[Lesson]) -> Vec<Heure>) {
    todo!("call `clashes`, and assert what it must give")
}
