//! Step 3: the wall.
//!
//! Chapter: docs/src/ants/s03_wall_ant.md
//! Check:   cargo xtask check ants/wall_ant

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};
// STUB // Add `Food` to the `use` line.
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER

/// Does nothing, and takes a long time to kill.
#[derive(Default)]
pub struct WallAnt;

impl AntKind for WallAnt {
    /// `wall`, symbol `W`: costs 4, armor 4, no damage.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("wall", 'W', Food(4), 4)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, _context: &mut Context) {
        // BEGIN ANSWER
        // Standing there is its whole job.
        // STUB todo!("a wall does nothing")
        // END ANSWER
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<WallAnt>]
}
