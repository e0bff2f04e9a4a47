//! Step 8, bonus: nobody loses on the first click.
//!
//! Chapter: docs/src/minesweeper/s08_safe_first_click.md
//! Check:   cargo xtask check minesweeper/safe_first_click

// Add a `use` line for the functions of step 6.
use crate::{Dice, Position, Settings, TerrainMine};

/// A hidden, random terrain for a player whose first click is at `first`.
///
/// Neither `first` nor its neighbours are mined. If that would leave too few
/// cells for the mines of `settings`, only `first` is kept safe. All the cells that
/// are not kept safe have the same chance.
pub fn safe_terrain(settings: Settings, first: Position, dice: &mut Dice) -> TerrainMine {
    todo!("choose the candidates, then draw and lay the mines")
}
