//! Step 8, bonus: nobody loses on the first click.
//!
//! Chapter: docs/src/minesweeper/s08_safe_first_click.md
//! Check:   cargo xtask check minesweeper/safe_first_click

// BEGIN ANSWER
use crate::s06_terrain_mine::{draw_mines, lay_mines};
// STUB // Add a `use` line for the functions of step 6.
// END ANSWER
use crate::{Dice, Position, Settings, TerrainMine};

/// A hidden, random terrain for a player whose first click is at `first`.
///
/// Neither `first` nor its neighbours are mined. If that would leave too few
/// cells for the mines of `settings`, only `first` is kept safe. All the cells that
/// are not kept safe have the same chance.
pub fn safe_terrain(settings: Settings, first: Position, dice: &mut Dice) -> TerrainMine {
    // BEGIN ANSWER
    let size = settings.size();
    let mut spared: Vec<Position> = size.neighbours(first).chain([first]).collect();
    if size.cells() - spared.len() < settings.mines() {
        spared = vec![first];
    }
    let candidates = size.positions().filter(|p| !spared.contains(p)).collect();
    lay_mines(size, &draw_mines(candidates, settings.mines(), dice))
    // STUB todo!("choose the candidates, then draw and lay the mines")
    // END ANSWER
}
