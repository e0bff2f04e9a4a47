//! Step 7: winning, losing, and the player's two buttons.
//!
//! Chapter: docs/src/minesweeper/s07_game_end.md
//! Check:   cargo xtask check minesweeper/game_end

use crate::s03_case_vide_propagation::open;
use crate::{Position, Status, TerrainMine, Value};

/// Lost if a mine is revealed. Otherwise won if every safe cell is. Flags play no part.
pub fn status(terrain: &TerrainMine) -> Status {
    let mut so_far = Status::Won;
    for position in terrain.size().positions() {
        let case = terrain.case(position);
        match (case.value() == Value::Mine, case.base().is_hidden()) {
            (true, false) => return Status::Lost,
            (false, true) => so_far = Status::Playing,
            _ => {}
        }
    }
    so_far
}

/// The counter on the screen: mines minus flags, right or wrong. It may be negative.
pub fn mines_left(terrain: &TerrainMine) -> isize {
    terrain.cases().fold(0, |left, case| {
        left + isize::from(case.is_mined()) - isize::from(case.base().is_flagged())
    })
}

/// The left button: opens the cell, unless it has a flag or the game is over.
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    if let (false, Status::Playing) = (terrain.case(position).base().is_flagged(), status(terrain))
    {
        open(terrain, position);
    }
}

/// The right button: toggles the cell's flag, unless the game is over.
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    match status(terrain) {
        Status::Won | Status::Lost => {}
        Status::Playing => terrain.case_mut(position).base_mut().toggle_flag(),
    }
}
