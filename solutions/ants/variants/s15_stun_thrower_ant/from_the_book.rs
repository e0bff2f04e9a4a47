//! Step 15, bonus: the stun thrower.
//!
//! Chapter: docs/src/ants/s15_stun_thrower_ant.md
//! Check:   cargo xtask check ants/stun_thrower_ant

use crate::s14_slow_thrower_ant::skips_action;
use crate::{AntKind, AntMaker, Bee, Context, Food, Profile, ThrowerAnt, maker};

/// Has a thrower's range. The bee that it hits gets one more stun.
#[derive(Default)]
pub struct StunThrowerAnt;

impl AntKind for StunThrowerAnt {
    /// `stun`, symbol `K`: costs 6, armor 1, no damage.
    fn profile(&self) -> Profile {
        Profile {
            name: "stun",
            symbol: 'K',
            cost: Food(6),
            armor: 1,
            damage: 0,
        }
    }

    fn action(&mut self, context: &mut Context) {
        let hit = context.throw(ThrowerAnt::RANGE);
        let places = context.colony.places_mut().iter_mut();
        for (id, bee) in places.flat_map(|place| &mut place.bees) {
            if hit == Some(*id) {
                bee.stuns = bee.stuns.saturating_add(1);
            }
        }
    }
}

/// Called once in each of a bee's turns: whether it loses its action.
///
/// A stunned bee uses up one stun and loses its action, and its `slow` does not change.
/// For any other bee, step 14 decides.
pub fn loses_action(bee: &mut Bee) -> bool {
    match bee.stuns.checked_sub(1) {
        None => skips_action(bee),
        Some(left) => {
            bee.stuns = left;
            true
        }
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<StunThrowerAnt>]
}
