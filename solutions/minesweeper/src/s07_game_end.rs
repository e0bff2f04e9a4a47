//! Step 7: winning, losing, and the player's two buttons.
//!
//! Chapter: docs/src/minesweeper/s07_game_end.md
//! Check:   cargo xtask check minesweeper/game_end

// BEGIN ANSWER
use crate::s03_case_vide_propagation::open;
// STUB // Add a `use` line for `open`, from step 3.
// END ANSWER
use crate::{Position, Status, TerrainMine};

/// Lost if a mine is revealed. Otherwise won if every safe cell is. Flags play no part.
pub fn status(terrain: &TerrainMine) -> Status {
    // BEGIN ANSWER
    if terrain
        .cases()
        .any(|case| case.is_mined() && !case.base().is_hidden())
    {
        Status::Lost
    } else if terrain
        .cases()
        .all(|case| case.is_mined() || !case.base().is_hidden())
    {
        Status::Won
    } else {
        Status::Playing
    }
    // STUB todo!("look at every cell")
    // END ANSWER
}

/// The counter on the screen: mines minus flags, right or wrong. It may be negative.
pub fn mines_left(terrain: &TerrainMine) -> isize {
    // BEGIN ANSWER
    let mines = terrain.cases().filter(|case| case.is_mined()).count();
    let flags = terrain
        .cases()
        .filter(|case| case.base().is_flagged())
        .count();
    mines as isize - flags as isize
    // STUB todo!("count the mines and the flags")
    // END ANSWER
}

/// The left button: opens the cell, unless it has a flag or the game is over.
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    // BEGIN ANSWER
    if status(terrain) == Status::Playing && !terrain.case(position).base().is_flagged() {
        open(terrain, position);
    }
    // STUB todo!("open the cell if that is allowed")
    // END ANSWER
}

/// The right button: toggles the cell's flag, unless the game is over.
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    // BEGIN ANSWER
    if status(terrain) == Status::Playing {
        terrain.case_mut(position).base_mut().toggle_flag();
    }
    // STUB todo!("toggle the flag if that is allowed")
    // END ANSWER
}
