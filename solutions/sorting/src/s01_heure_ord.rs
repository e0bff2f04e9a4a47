//! Step 1: an order for times of day.
//!
//! Chapter: docs/src/sorting/s01_heure_ord.md
//! Check:   cargo xtask check sorting/heure_ord

use std::cmp::Ordering;

use crate::Heure;

impl Ord for Heure {
    /// An earlier time is `Less`. The answer is `Equal` exactly when `==` is true.
    fn cmp(&self, other: &Self) -> Ordering {
        // BEGIN ANSWER
        self.minutes_since_midnight()
            .cmp(&other.minutes_since_midnight())
        // STUB todo!("compare the two times")
        // END ANSWER
    }
}

impl PartialOrd for Heure {
    /// What `<` and `>` use. Any two times can be compared, and it agrees with `cmp`.
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        // BEGIN ANSWER
        Some(self.cmp(other))
        // STUB todo!("answer as `cmp` does")
        // END ANSWER
    }
}
