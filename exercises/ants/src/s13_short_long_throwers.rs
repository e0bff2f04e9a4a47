//! Step 13, bonus: short and long throwers.
//!
//! Chapter: docs/src/ants/s13_short_long_throwers.md
//! Check:   cargo xtask check ants/short_long_throwers

// Write the two ants here, with their `use` lines.
use crate::AntMaker;

/// The kinds that this step adds to the game, in this order. Both cost 3, and have
/// armor 1 and damage 1.
///
/// 1. `short`, symbol `C`, throws at a distance of 0 to 2.
/// 2. `long`, symbol `L`, throws from a distance of 4 to the end of its tunnel.
pub fn ants() -> Vec<AntMaker> {
    todo!("declare the two throwers, and return their makers")
}
