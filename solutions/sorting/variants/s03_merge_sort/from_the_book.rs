//! Step 3: one sort for every type.
//!
//! Chapter: docs/src/sorting/s03_merge_sort.md
//! Check:   cargo xtask check sorting/merge_sort
//!
//! Here the library's own sorts, and its collections that sort, are refused.

/// Joins two sorted lists into one sorted list, in a single pass over
/// both. Among equal items, those of `left` come first.
pub fn merge<T: Ord>(left: Vec<T>, right: Vec<T>) -> Vec<T> {
    // From the back: the larger of the two last items, and `right` on a tie.
    let (mut left, mut right) = (left, right);
    let mut merged = Vec::with_capacity(left.len() + right.len());
    loop {
        let side = match (left.last(), right.last()) {
            (None, None) => break,
            (Some(a), Some(b)) if a > b => &mut left,
            (Some(_), None) => &mut left,
            (_, Some(_)) => &mut right,
        };
        merged.extend(side.pop());
    }
    merged.reverse();
    merged
}

/// Sorts by cutting the list in two halves, sorting each, and merging them.
/// Equal items keep the order that they had.
pub fn merge_sort<T: Ord>(items: Vec<T>) -> Vec<T> {
    match items.len() {
        0 | 1 => items,
        length => {
            let mut rest = items.into_iter();
            let front = rest.by_ref().take(length.div_ceil(2)).collect();
            let back = merge_sort(rest.collect());
            merge(merge_sort(front), back)
        }
    }
}
