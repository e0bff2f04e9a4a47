//! Step 15, bonus: the stun thrower.
//!
//! Chapter: docs/src/ants/s15_stun_thrower_ant.md
//! Check:   cargo xtask check ants/stun_thrower_ant

// Add `Food` and `ThrowerAnt` to the `use` line. Import `skips_action` from step 14.
use crate::{AntKind, AntMaker, Bee, Context, Profile, maker};

/// Has a thrower's range. The bee that it hits gets one more stun.
#[derive(Default)]
pub struct StunThrowerAnt;

impl AntKind for StunThrowerAnt {
    /// `stun`, symbol `K`: costs 6, armor 1, no damage.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("throw, and stun the bee that is hit")
    }
}

/// Called once in each of a bee's turns: whether it loses its action.
///
/// A stunned bee uses up one stun and loses its action, and its `slow` does not change.
/// For any other bee, step 14 decides.
pub fn loses_action(bee: &mut Bee) -> bool {
    todo!("deal with a stun first, and then with slowness")
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<StunThrowerAnt>]
}
