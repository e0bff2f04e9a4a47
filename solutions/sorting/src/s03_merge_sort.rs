//! Step 3: one sort for every type.
//!
//! Chapter: docs/src/sorting/s03_merge_sort.md
//! Check:   cargo xtask check sorting/merge_sort
//!
//! Here the library's own sorts, and its collections that sort, are refused.

/// Joins two sorted lists into one sorted list, in a single pass over
/// both. Among equal items, those of `left` come first.
pub fn merge<T: Ord>(left: Vec<T>, right: Vec<T>) -> Vec<T> {
    // BEGIN ANSWER
    let mut merged = Vec::with_capacity(left.len() + right.len());
    let mut left = left.into_iter().peekable();
    let mut right = right.into_iter().peekable();
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        let smaller = if a <= b { left.next() } else { right.next() };
        merged.extend(smaller);
    }
    merged.extend(left);
    merged.extend(right);
    merged
    // STUB todo!("keep taking the smaller of the two first items")
    // END ANSWER
}

/// Sorts by cutting the list in two halves, sorting each, and merging them.
/// Equal items keep the order that they had.
pub fn merge_sort<T: Ord>(items: Vec<T>) -> Vec<T> {
    // BEGIN ANSWER
    if items.len() <= 1 {
        return items;
    }
    let mut left = items;
    let right = left.split_off(left.len() / 2);
    merge(merge_sort(left), merge_sort(right))
    // STUB todo!("split, sort each half, and merge")
    // END ANSWER
}
