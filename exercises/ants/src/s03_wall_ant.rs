//! Step 3: the wall.
//!
//! Chapter: docs/src/ants/s03_wall_ant.md
//! Check:   cargo xtask check ants/wall_ant

// Add `Food` to the `use` line.
use crate::{AntKind, AntMaker, Context, Profile, maker};

/// Does nothing, and takes a long time to kill.
#[derive(Default)]
pub struct WallAnt;

impl AntKind for WallAnt {
    /// `wall`, symbol `W`: costs 4, armor 4, no damage.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, _context: &mut Context) {
        todo!("a wall does nothing")
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<WallAnt>]
}
