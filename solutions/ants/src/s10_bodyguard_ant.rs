//! Step 10: the bodyguard.
//!
//! Chapter: docs/src/ants/s10_bodyguard_ant.md
//! Check:   cargo xtask check ants/bodyguard_ant

// BEGIN ANSWER
use crate::s09_containing::{Containing, Shelter};
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};
// STUB // Add `Food` to the `use` line. Import `Containing` and `Shelter` from step 9.
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER

/// Contains one ant, and takes the stings in its place. It has no action of its
/// own, but makes the ant inside it act, once a turn. Whatever ant is inside it,
/// it blocks, is not watersafe, and can be removed by the player.
#[derive(Default)]
pub struct BodyguardAnt {
    // BEGIN ANSWER
    shelter: Shelter,
    // STUB // Add a private field for the ant that it guards.
    // END ANSWER
}

impl AntKind for BodyguardAnt {
    /// `bodyguard`, symbol `G`: costs 5, armor 2, no damage.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("bodyguard", 'G', Food(5), 2)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        if let Some(inner) = self.shelter.contained_mut() {
            inner.act(context.here, context.colony);
        }
        // STUB todo!("make the ant inside act")
        // END ANSWER
    }

    // BEGIN ANSWER
    fn container(&self) -> Option<&dyn Containing> {
        Some(&self.shelter)
    }

    fn container_mut(&mut self) -> Option<&mut dyn Containing> {
        Some(&mut self.shelter)
    }
    // STUB // Override two more methods of `AntKind` here.
    // END ANSWER
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<BodyguardAnt>]
}
