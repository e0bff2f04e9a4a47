//! Step 8: the ninja.
//!
//! Chapter: docs/src/ants/s08_ninja_ant.md
//! Check:   cargo xtask check ants/ninja_ant

// Add `Food` to the `use` line.
use crate::{AntKind, AntMaker, Context, Place, Profile, maker};

/// Whether bees are stopped in `place`: it has an ant, whose kind blocks the path.
/// From step 9 on, that ant may hold another one inside it, which does not count.
pub fn is_blocked(place: &Place) -> bool {
    todo!("look for an ant, and ask its kind")
}

/// Blocks no bee, and is not watersafe. On its action, every bee in its place takes
/// its current damage.
#[derive(Default)]
pub struct NinjaAnt;

impl AntKind for NinjaAnt {
    /// `ninja`, symbol `N`: costs 6, armor 1, damage 1.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("hurt every bee in this place")
    }

    // Override one more method of `AntKind` here.
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<NinjaAnt>]
}
