//! Step 6: laying the mines.
//!
//! Chapter: docs/src/minesweeper/s06_terrain_mine.md
//! Check:   cargo xtask check minesweeper/terrain_mine

// Add `use` lines for the three kinds of cell, and for what you need of `rand`.
use crate::{Dice, Position, Settings, Size, TerrainMine};

/// Draws `count` different positions among `candidates`, each with the same
/// chance. `count` is never above the number of candidates.
pub fn draw_mines(candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
    todo!("draw the positions of the mines")
}

/// A hidden terrain with a `CaseMinee` at each of `mines`, a `CaseNumerotee` in
/// each other cell that touches a mine, and a `CaseVide` everywhere else.
pub fn lay_mines(size: Size, mines: &[Position]) -> TerrainMine {
    todo!("choose the kind of each cell")
}

/// A terrain with the size and the number of mines of `settings`. Any cell may be mined.
pub fn random_terrain(settings: Settings, dice: &mut Dice) -> TerrainMine {
    todo!("draw the mines, and lay them")
}
