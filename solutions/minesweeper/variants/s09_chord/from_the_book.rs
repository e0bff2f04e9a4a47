//! Step 9, bonus: opening all around a number.
//!
//! Chapter: docs/src/minesweeper/s09_chord.md
//! Check:   cargo xtask check minesweeper/chord

use crate::s07_game_end::left_click;
use crate::{Position, TerrainMine, Value};

/// If the cell at `position` is a revealed number with exactly that many flags
/// around it, left-clicks each of its neighbours. Otherwise does nothing.
/// Like any input, it does nothing once the game is over.
pub fn chord(terrain: &mut TerrainMine, position: Position) {
    let mut flags = 0;
    let mut to_click = Vec::new();
    for neighbour in terrain.size().neighbours(position) {
        flags += usize::from(terrain.case(neighbour).base().is_flagged());
        to_click.push(neighbour);
    }
    let center = terrain.case(position);
    if center.value() == Value::Number(flags) && !center.base().is_hidden() {
        // Column by column, from the top left.
        to_click.sort_by(|a, b| b.cmp(a));
        while let Some(neighbour) = to_click.pop() {
            left_click(terrain, neighbour);
        }
    }
}
