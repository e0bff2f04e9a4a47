//! Step 10: the bodyguard.
//!
//! Chapter: docs/src/ants/s10_bodyguard_ant.md
//! Check:   cargo xtask check ants/bodyguard_ant

// Add `Food` to the `use` line. Import `Containing` and `Shelter` from step 9.
use crate::{AntKind, AntMaker, Context, Profile, maker};

/// Contains one ant, and takes the stings in its place. It has no action of its
/// own, but makes the ant inside it act, once a turn. Whatever ant is inside it,
/// it blocks, is not watersafe, and can be removed by the player.
#[derive(Default)]
pub struct BodyguardAnt {
    // Add a private field for the ant that it guards.
}

impl AntKind for BodyguardAnt {
    /// `bodyguard`, symbol `G`: costs 5, armor 2, no damage.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("make the ant inside act")
    }

    // Override two more methods of `AntKind` here.
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<BodyguardAnt>]
}
