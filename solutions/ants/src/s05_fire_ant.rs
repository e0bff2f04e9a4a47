//! Step 5: the fire ant.
//!
//! Chapter: docs/src/ants/s05_fire_ant.md
//! Check:   cargo xtask check ants/fire_ant

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};
// STUB // Add `Food` to the `use` line.
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER

/// Does nothing while it lives. When it dies, every bee in its place takes its
/// current damage.
#[derive(Default)]
pub struct FireAnt;

impl AntKind for FireAnt {
    /// `fire`, symbol `F`: costs 4, armor 1, damage 3.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("fire", 'F', Food(4), 1).with_damage(3)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, _context: &mut Context) {
        // BEGIN ANSWER
        // It only waits to be stung.
        // STUB todo!("a fire ant does nothing while it lives")
        // END ANSWER
    }

    // BEGIN ANSWER
    fn on_death(&mut self, context: &mut Context) {
        for bee in context.colony.bees_at(context.here) {
            context.colony.hurt_bee(bee, context.me.damage);
        }
    }
    // STUB // Override one more method of `AntKind` here.
    // END ANSWER
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<FireAnt>]
}
