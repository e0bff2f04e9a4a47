//! Step 7: winning, losing, and the player's two buttons.
//!
//! Chapter: docs/src/minesweeper/s07_game_end.md
//! Check:   cargo xtask check minesweeper/game_end

// BEGIN ANSWER
use crate::s03_case_vide_propagation::open;
use crate::{Playable, Position, Status, TerrainMine};
// STUB // Add a `use` line for `open`, from step 3.
// STUB use crate::{Position, Status, TerrainMine};
// END ANSWER

/// Lost if a mine is revealed. Otherwise won if every safe cell is. Flags play no part.
pub fn status(terrain: &TerrainMine) -> Status {
    // BEGIN ANSWER
    let is_revealed_mine = |case: &dyn Playable| case.is_mined() && !case.is_hidden();
    let is_left_to_open = |case: &dyn Playable| !case.is_mined() && case.is_hidden();
    if terrain.cases().any(is_revealed_mine) {
        Status::Lost
    } else if terrain.cases().any(is_left_to_open) {
        Status::Playing
    } else {
        Status::Won
    }
    // STUB todo!("look at every cell")
    // END ANSWER
}

/// The counter on the screen: mines minus flags, right or wrong. It may be negative.
pub fn mines_left(terrain: &TerrainMine) -> isize {
    // BEGIN ANSWER
    let mines = terrain.cases().filter(|case| case.is_mined()).count();
    let flags = terrain.cases().filter(|case| case.is_flagged()).count();
    mines as isize - flags as isize
    // STUB todo!("count the mines and the flags")
    // END ANSWER
}

/// The left button: opens the cell, unless it has a flag or the game is over.
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    // BEGIN ANSWER
    if status(terrain) == Status::Playing && !terrain.case(position).is_flagged() {
        open(terrain, position);
    }
    // STUB todo!("open the cell if that is allowed")
    // END ANSWER
}

/// The right button: toggles the cell's flag, unless the game is over.
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    // BEGIN ANSWER
    if status(terrain) == Status::Playing {
        terrain.case_mut(position).toggle_flag();
    }
    // STUB todo!("toggle the flag if that is allowed")
    // END ANSWER
}
