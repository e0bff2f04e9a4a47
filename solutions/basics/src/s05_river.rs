//! Step 5: enums and `match`.
//!
//! Chapter: docs/src/basics/s05_river.md
//! Check:   cargo xtask check basics/river

use crate::River;

/// How long a crossing takes. It is 10 minutes on a calm river, and one more for each whole 5 km/h
/// of wind. In a flood it is 25.
pub fn minutes(river: River) -> u32 {
    // BEGIN ANSWER
    match river {
        River::Calm => 10,
        River::Wind(speed) => 10 + speed / 5,
        River::Flood { .. } => 25,
    }
    // STUB todo!("write one arm for each state of the river")
    // END ANSWER
}

// BEGIN ANSWER
/// How safe the river is.
enum Flag {
    Green,
    Yellow,
    Red,
}

fn flag(river: River) -> Flag {
    match river {
        River::Calm | River::Wind(0..30) => Flag::Green,
        River::Wind(30..60) | River::Flood { centimetres: 0..50 } => Flag::Yellow,
        River::Wind(_) | River::Flood { .. } => Flag::Red,
    }
}
// STUB // Declare an enum for the three flags here, and a function that gives a river's flag.
// END ANSWER

/// The most that the ferry may carry: 1000 kilos under a green flag, 400 under a yellow one, and 0
/// under a red one. The chapter says which river has which flag.
pub fn most_kilos(river: River) -> u32 {
    // BEGIN ANSWER
    match flag(river) {
        Flag::Green => 1000,
        Flag::Yellow => 400,
        Flag::Red => 0,
    }
    // STUB todo!("match on the river's flag")
    // END ANSWER
}

/// The sign on the quay: `'>'` under a green flag, `'!'` under a yellow one, and `'X'` under a red
/// one.
pub fn sign(river: River) -> char {
    // BEGIN ANSWER
    match flag(river) {
        Flag::Green => '>',
        Flag::Yellow => '!',
        Flag::Red => 'X',
    }
    // STUB todo!("match on the river's flag")
    // END ANSWER
}
