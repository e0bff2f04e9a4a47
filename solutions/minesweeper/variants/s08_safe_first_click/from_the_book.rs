//! Step 8, bonus: nobody loses on the first click.
//!
//! Chapter: docs/src/minesweeper/s08_safe_first_click.md
//! Check:   cargo xtask check minesweeper/safe_first_click

use crate::s06_terrain_mine::{draw_mines, lay_mines};
use crate::{Dice, Position, Settings, TerrainMine};

/// A hidden, random terrain for a player whose first click is at `first`.
///
/// Neither `first` nor its neighbours are mined. If that would leave too few
/// cells for the mines of `settings`, only `first` is spared.
pub fn safe_terrain(settings: Settings, first: Position, dice: &mut Dice) -> TerrainMine {
    let size = settings.size();
    let mut near = Vec::new();
    let mut candidates = Vec::new();
    for column in 0..size.columns {
        for row in 0..size.rows {
            match column.abs_diff(first.column).max(row.abs_diff(first.row)) {
                0 => {}
                1 => near.push(Position { column, row }),
                _ => candidates.push(Position { column, row }),
            }
        }
    }
    if candidates.len() < settings.mines() {
        candidates.append(&mut near);
    }
    lay_mines(size, &draw_mines(candidates, settings.mines(), dice))
}
