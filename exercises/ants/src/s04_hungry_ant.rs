//! Step 4: the hungry ant.
//!
//! Chapter: docs/src/ants/s04_hungry_ant.md
//! Check:   cargo xtask check ants/hungry_ant

// Add `Food` to the `use` line.
use crate::{AntKind, AntMaker, Context, Profile, maker};

/// Eats a random bee in its own place, whatever its armor, and then skips its
/// next 3 actions. With no bee to eat, it stays ready.
#[derive(Default)]
pub struct HungryAnt {
    // Add what it must remember from one turn to the next.
}

impl AntKind for HungryAnt {
    /// `hungry`, symbol `U`: costs 4, armor 1, no damage.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("digest, or eat")
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HungryAnt>]
}
