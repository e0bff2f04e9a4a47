//! Step 4: the hungry ant.
//!
//! Chapter: docs/src/ants/s04_hungry_ant.md
//! Check:   cargo xtask check ants/hungry_ant

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};
// STUB // Add `Food` to the `use` line.
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER
// BEGIN ANSWER

const DIGESTION: u32 = 3;
// END ANSWER

/// Eats a random bee in its own place, whatever its armor, and then skips its
/// next 3 actions. With no bee to eat, it stays ready.
#[derive(Default)]
pub struct HungryAnt {
    // BEGIN ANSWER
    actions_to_skip: u32,
    // STUB // Add what it must remember from one turn to the next.
    // END ANSWER
}

impl AntKind for HungryAnt {
    /// `hungry`, symbol `U`: costs 4, armor 1, no damage.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("hungry", 'U', Food(4), 1)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        if self.actions_to_skip > 0 {
            self.actions_to_skip -= 1;
        } else if let Some(bee) = context.colony.random_bee(context.here) {
            context.colony.kill_bee(bee);
            self.actions_to_skip = DIGESTION;
        }
        // STUB todo!("digest, or eat")
        // END ANSWER
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HungryAnt>]
}
