//! Step 7: the scuba thrower.
//!
//! Chapter: docs/src/ants/s07_scuba_thrower_ant.md
//! Check:   cargo xtask check ants/scuba_thrower_ant

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Context, Food, Profile, ThrowerAnt, maker};
// STUB // Add `Food` and `ThrowerAnt` to the `use` line.
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER

/// A thrower that is watersafe.
#[derive(Default)]
pub struct ScubaThrowerAnt {
    // BEGIN ANSWER
    thrower: ThrowerAnt,
    // STUB // Add a field if you build on `ThrowerAnt`.
    // END ANSWER
}

impl AntKind for ScubaThrowerAnt {
    /// `scuba`, symbol `S`: costs 5, armor 1, damage 1.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("scuba", 'S', Food(5), 1).with_damage(1)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        self.thrower.action(context);
        // STUB todo!("act as a thrower does")
        // END ANSWER
    }

    // BEGIN ANSWER
    fn is_watersafe(&self) -> bool {
        true
    }
    // STUB // Override one more method of `AntKind` here.
    // END ANSWER
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<ScubaThrowerAnt>]
}
