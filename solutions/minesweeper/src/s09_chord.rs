//! Step 9, bonus: opening all around a number.
//!
//! Chapter: docs/src/minesweeper/s09_chord.md
//! Check:   cargo xtask check minesweeper/chord

// BEGIN ANSWER
use crate::s07_game_end::left_click;
use crate::{Position, TerrainMine, Value};
// STUB // Add `Value` to the `use` line. Import what you call from earlier steps.
// STUB use crate::{Position, TerrainMine};
// END ANSWER

/// If the cell at `position` is a revealed number with exactly that many flags
/// around it, left-clicks each of its neighbours. Otherwise does nothing.
/// Like any input, it does nothing once the game is over, so it stops at the
/// first mine that it opens. The order of the neighbours is free.
pub fn chord(terrain: &mut TerrainMine, position: Position) {
    // BEGIN ANSWER
    let size = terrain.size();
    let flags = size
        .neighbours(position)
        .filter(|&neighbour| terrain.case(neighbour).is_flagged())
        .count();
    let case = terrain.case(position);
    if !case.is_hidden() && case.value() == Value::Number(flags) {
        for neighbour in size.neighbours(position) {
            left_click(terrain, neighbour);
        }
    }
    // STUB todo!("count the flags, then click around")
    // END ANSWER
}
