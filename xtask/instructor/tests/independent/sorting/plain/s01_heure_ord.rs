use std::cmp::Ordering;

use crate::Heure;

impl Ord for Heure {
    fn cmp(&self, other: &Self) -> Ordering {
        let a = self.minutes_since_midnight();
        let b = other.minutes_since_midnight();
        if a < b {
            Ordering::Less
        } else if a > b {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }
}

impl PartialOrd for Heure {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
