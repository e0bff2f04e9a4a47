//! Step 8: the ninja.
//!
//! Chapter: docs/src/ants/s08_ninja_ant.md
//! Check:   cargo xtask check ants/ninja_ant

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Context, Food, Place, Profile, maker};
// STUB // Add `Food` to the `use` line.
// STUB use crate::{AntKind, AntMaker, Context, Place, Profile, maker};
// END ANSWER

/// Whether bees are stopped in `place`: it has an ant, whose kind blocks the path.
/// From step 9 on, that ant may hold another one inside it, which does not count.
pub fn is_blocked(place: &Place) -> bool {
    // BEGIN ANSWER
    place.ant.as_ref().is_some_and(|ant| ant.kind.blocks_path())
    // STUB todo!("look for an ant, and ask its kind")
    // END ANSWER
}

/// Blocks no bee, and is not watersafe. On its action, every bee in its place takes
/// its current damage.
#[derive(Default)]
pub struct NinjaAnt;

impl AntKind for NinjaAnt {
    /// `ninja`, symbol `N`: costs 6, armor 1, damage 1.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("ninja", 'N', Food(6), 1).with_damage(1)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        for bee in context.colony.bees_at(context.here) {
            context.colony.hurt_bee(bee, context.me.damage);
        }
        // STUB todo!("hurt every bee in this place")
        // END ANSWER
    }

    // BEGIN ANSWER
    fn blocks_path(&self) -> bool {
        false
    }
    // STUB // Override one more method of `AntKind` here.
    // END ANSWER
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<NinjaAnt>]
}
