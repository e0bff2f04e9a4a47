//! Step 7: the scuba thrower.
//!
//! Chapter: docs/src/ants/s07_scuba_thrower_ant.md
//! Check:   cargo xtask check ants/scuba_thrower_ant

// Add `Food` and `ThrowerAnt` to the `use` line.
use crate::{AntKind, AntMaker, Context, Profile, maker};

/// A thrower that is watersafe.
#[derive(Default)]
pub struct ScubaThrowerAnt {
    // Add a field if you build on `ThrowerAnt`.
}

impl AntKind for ScubaThrowerAnt {
    /// `scuba`, symbol `S`: costs 5, armor 1, damage 1.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("act as a thrower does")
    }

    // Override one more method of `AntKind` here.
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<ScubaThrowerAnt>]
}
