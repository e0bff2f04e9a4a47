//! Step 1: an order for times of day.
//!
//! Chapter: docs/src/sorting/s01_heure_ord.md
//! Check:   cargo xtask check sorting/heure_ord

use std::cmp::Ordering;

use crate::Heure;

impl Ord for Heure {
    /// An earlier time is `Less`. The answer is `Equal` exactly when `==` is true.
    fn cmp(&self, other: &Self) -> Ordering {
        todo!("compare the two times")
    }
}

impl PartialOrd for Heure {
    /// What `<` and `>` use. Any two times can be compared, and it agrees with `cmp`.
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        todo!("answer as `cmp` does")
    }
}
