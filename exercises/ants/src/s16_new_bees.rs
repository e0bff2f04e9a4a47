//! Step 16, bonus: new kinds of bee.
//!
//! Chapter: docs/src/ants/s16_new_bees.md
//! Check:   cargo xtask check ants/new_bees

// Write the two kinds of bee here, with their `use` lines.
use crate::{Bee, Hive};

/// A `wasp`, symbol `V`, with armor 3. It is a bee whose sting takes 2 armor.
pub fn wasp() -> Bee {
    todo!("declare the wasp, and make one")
}

/// A `dodger`, symbol `D`, with armor 2. The first time that it is blocked, it flies
/// on. From then on it is an ordinary bee.
pub fn dodger() -> Bee {
    todo!("declare the dodger, and make one")
}

/// The hive of `--hive swarm`. Its waves are yours to choose. It has at least one
/// wasp and one dodger, and all its bees enter by turn 100.
pub fn swarm() -> Hive {
    todo!("build a hive")
}
