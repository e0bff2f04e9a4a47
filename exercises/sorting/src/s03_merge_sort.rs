//! Step 3: one sort for every type.
//!
//! Chapter: docs/src/sorting/s03_merge_sort.md
//! Check:   cargo xtask check sorting/merge_sort
//!
//! Here the library's own sorts, and its collections that sort, are refused.

/// Joins two sorted lists into one sorted list, in a single pass over
/// both. Among equal items, those of `left` come first.
pub fn merge<T: Ord>(left: Vec<T>, right: Vec<T>) -> Vec<T> {
    todo!("keep taking the smaller of the two first items")
}

/// Sorts by cutting the list in two halves, sorting each, and merging them.
/// Equal items keep the order that they had.
pub fn merge_sort<T: Ord>(items: Vec<T>) -> Vec<T> {
    todo!("split, sort each half, and merge")
}
