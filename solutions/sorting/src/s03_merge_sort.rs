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
    let mut right = right.into_iter().peekable();
    for item in left {
        // Strictly smaller, so that on a tie the left item goes first.
        while let Some(smaller) = right.next_if(|other| *other < item) {
            merged.push(smaller);
        }
        merged.push(item);
    }
    merged.extend(right);
    merged
    // STUB todo!("keep taking the smaller of the two first items")
    // END ANSWER
}

/// Sorts by cutting the list in two halves, sorting each, and merging them.
/// Equal items keep the order that they had.
// BEGIN ANSWER
pub fn merge_sort<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    if items.len() <= 1 {
        return items;
    }
    let second_half = items.split_off(items.len() / 2);
    merge(merge_sort(items), merge_sort(second_half))
}
// STUB pub fn merge_sort<T: Ord>(items: Vec<T>) -> Vec<T> {
// STUB     todo!("split, sort each half, and merge")
// STUB }
// END ANSWER
