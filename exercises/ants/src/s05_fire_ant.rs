//! Step 5: the fire ant.
//!
//! Chapter: docs/src/ants/s05_fire_ant.md
//! Check:   cargo xtask check ants/fire_ant

// Add `Food` to the `use` line.
use crate::{AntKind, AntMaker, Context, Profile, maker};

/// Does nothing while it lives. When it dies, every bee in its place takes its
/// current damage.
#[derive(Default)]
pub struct FireAnt;

impl AntKind for FireAnt {
    /// `fire`, symbol `F`: costs 4, armor 1, damage 3.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, _context: &mut Context) {
        todo!("a fire ant does nothing while it lives")
    }

    // Override one more method of `AntKind` here.
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<FireAnt>]
}
