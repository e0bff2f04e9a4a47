//! Step 6: laying the mines.
//!
//! Chapter: docs/src/minesweeper/s06_terrain_mine.md
//! Check:   cargo xtask check minesweeper/terrain_mine

// BEGIN ANSWER
use std::collections::HashSet;

use rand::seq::SliceRandom;

use crate::s02_case_vide::CaseVide;
use crate::s04_case_minee::CaseMinee;
use crate::s05_case_numerotee::CaseNumerotee;
// STUB // Add `use` lines for the three kinds of cell, and for what you need of `rand`.
// END ANSWER
use crate::{Dice, Position, Settings, Size, TerrainMine};

/// Draws `count` different positions among `candidates`, each with the same
/// chance. `count` is never above the number of candidates.
// BEGIN ANSWER
pub fn draw_mines(mut candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
    candidates.shuffle(dice);
    candidates.truncate(count);
    candidates
}
// STUB pub fn draw_mines(candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
// STUB     todo!("draw the positions of the mines")
// STUB }
// END ANSWER

/// A hidden terrain with a `CaseMinee` at each of `mines`, a `CaseNumerotee` in
/// each other cell that touches a mine, and a `CaseVide` everywhere else.
pub fn lay_mines(size: Size, mines: &[Position]) -> TerrainMine {
    // BEGIN ANSWER
    // A set answers `contains` at once, where a slice would be searched for every neighbour.
    let mines: HashSet<Position> = mines.iter().copied().collect();
    TerrainMine::from_fn(size, |position| {
        if mines.contains(&position) {
            return Box::new(CaseMinee::new(position));
        }
        let mines_around = size.neighbours(position).filter(|p| mines.contains(p));
        match mines_around.count() {
            0 => Box::new(CaseVide::new(position)),
            count => Box::new(CaseNumerotee::new(position, count)),
        }
    })
    // STUB todo!("choose the kind of each cell")
    // END ANSWER
}

/// A terrain with the size and the number of mines of `settings`. Any cell may be mined.
pub fn random_terrain(settings: Settings, dice: &mut Dice) -> TerrainMine {
    // BEGIN ANSWER
    let size = settings.size();
    let mines = draw_mines(size.positions().collect(), settings.mines(), dice);
    lay_mines(size, &mines)
    // STUB todo!("draw the mines, and lay them")
    // END ANSWER
}
