//! Step 15, bonus: the stun thrower.
//!
//! Chapter: docs/src/ants/s15_stun_thrower_ant.md
//! Check:   cargo xtask check ants/stun_thrower_ant

// BEGIN ANSWER
use crate::s14_slow_thrower_ant::skips_action;
use crate::{AntKind, AntMaker, Bee, Context, Food, Profile, ThrowerAnt, maker};
// STUB // Add `Food` and `ThrowerAnt` to the `use` line. Import `skips_action` from step 14.
// STUB use crate::{AntKind, AntMaker, Bee, Context, Profile, maker};
// END ANSWER

/// Has a thrower's range. The bee that it hits gets one more stun.
#[derive(Default)]
pub struct StunThrowerAnt;

impl AntKind for StunThrowerAnt {
    /// `stun`, symbol `K`: costs 6, armor 1, no damage.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("stun", 'K', Food(6), 1)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        let hit = context.throw(ThrowerAnt::RANGE);
        if let Some(bee) = hit.and_then(|id| context.colony.bee_mut(id)) {
            bee.stuns += 1;
        }
        // STUB todo!("throw, and stun the bee that is hit")
        // END ANSWER
    }
}

/// Called once in each of a bee's turns: whether it loses its action.
///
/// A stunned bee uses up one stun and loses its action, and its `slow` does not change.
/// For any other bee, step 14 decides.
pub fn loses_action(bee: &mut Bee) -> bool {
    // BEGIN ANSWER
    if bee.stuns == 0 {
        return skips_action(bee);
    }
    bee.stuns -= 1;
    true
    // STUB todo!("deal with a stun first, and then with slowness")
    // END ANSWER
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<StunThrowerAnt>]
}
