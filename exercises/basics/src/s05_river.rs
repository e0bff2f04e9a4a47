//! Step 5: enums and `match`.
//!
//! Chapter: docs/src/basics/s05_river.md
//! Check:   cargo xtask check basics/river

use crate::River;

/// How long a crossing takes. It is 10 minutes on a calm river, and one more for each whole 5 km/h
/// of wind. In a flood it is 25.
pub fn minutes(river: River) -> u32 {
    todo!("write one arm for each state of the river")
}

// Declare an enum for the three flags here, and a function that gives a river's flag.

/// The most that the ferry may carry: 1000 kilos under a green flag, 400 under a yellow one, and 0
/// under a red one. The chapter says which river has which flag.
pub fn most_kilos(river: River) -> u32 {
    todo!("match on the river's flag")
}

/// The sign on the quay: `'>'` under a green flag, `'!'` under a yellow one, and `'X'` under a red
/// one.
pub fn sign(river: River) -> char {
    todo!("match on the river's flag")
}
