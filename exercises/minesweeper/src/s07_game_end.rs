//! Step 7: winning, losing, and the player's two buttons.
//!
//! Chapter: docs/src/minesweeper/s07_game_end.md
//! Check:   cargo xtask check minesweeper/game_end

// Add a `use` line for `open`, from step 3.
use crate::{Position, Status, TerrainMine};

/// Lost if a mine is revealed. Otherwise won if every safe cell is. Flags play no part.
pub fn status(terrain: &TerrainMine) -> Status {
    todo!("look at every cell")
}

/// The counter on the screen: mines minus flags, right or wrong. It may be negative.
pub fn mines_left(terrain: &TerrainMine) -> isize {
    todo!("count the mines and the flags")
}

/// The left button: opens the cell, unless it has a flag or the game is over.
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    todo!("open the cell if that is allowed")
}

/// The right button: toggles the cell's flag, unless the game is over.
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    todo!("toggle the flag if that is allowed")
}
