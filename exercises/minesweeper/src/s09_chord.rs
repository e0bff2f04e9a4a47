//! Step 9, bonus: opening all around a number.
//!
//! Chapter: docs/src/minesweeper/s09_chord.md
//! Check:   cargo xtask check minesweeper/chord

// Add `Value` to the `use` line. Import what you call from earlier steps.
use crate::{Position, TerrainMine};

/// If the cell at `position` is a revealed number with exactly that many flags
/// around it, left-clicks each of its neighbours. Otherwise does nothing.
/// Like any input, it does nothing once the game is over, so it stops at the
/// first mine that it opens. The order of the neighbours is free.
pub fn chord(terrain: &mut TerrainMine, position: Position) {
    todo!("count the flags, then click around")
}
