//! Step 3: the wall.
//!
//! Chapter: docs/src/ants/s03_wall_ant.md
//! Check:   cargo xtask check ants/wall_ant

use crate::{AntKind, AntMaker, Context, Food, Profile, maker};

/// Does nothing, and takes a long time to kill.
#[derive(Default)]
pub struct WallAnt;

impl AntKind for WallAnt {
    /// `wall`, symbol `W`: costs 4, armor 4, no damage.
    fn profile(&self) -> Profile {
        Profile {
            name: "wall",
            symbol: 'W',
            cost: Food(4),
            armor: 4,
            damage: 0,
        }
    }

    fn action(&mut self, _context: &mut Context) {}
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<WallAnt>]
}
