//! Step 6: laying the mines.
//!
//! Chapter: docs/src/minesweeper/s06_terrain_mine.md
//! Check:   cargo xtask check minesweeper/terrain_mine

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;

use crate::s02_case_vide::CaseVide;
use crate::s04_case_minee::CaseMinee;
use crate::s05_case_numerotee::CaseNumerotee;
use crate::{Dice, Position, Settings, Size, TerrainMine};

/// Draws `count` different positions among `candidates`, each with the same
/// chance. `count` is never above the number of candidates.
pub fn draw_mines(candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
    // Selection sampling: each candidate is kept with the chance `wanted / left`.
    let mut drawn = Vec::with_capacity(count);
    let mut left = candidates.len();
    for candidate in candidates {
        let wanted = count - drawn.len();
        if dice.random_range(0..left) < wanted {
            drawn.push(candidate);
        }
        left -= 1;
    }
    drawn
}

/// A hidden terrain with a `CaseMinee` at each of `mines`, a `CaseNumerotee` in
/// each other cell that touches a mine, and a `CaseVide` everywhere else.
pub fn lay_mines(size: Size, mines: &[Position]) -> TerrainMine {
    // Each mine adds one to its neighbours.
    let mined: BTreeSet<Position> = mines.iter().copied().collect();
    let mut around: BTreeMap<Position, usize> = BTreeMap::new();
    for &mine in &mined {
        for neighbour in size.neighbours(mine) {
            *around.entry(neighbour).or_default() += 1;
        }
    }
    TerrainMine::from_fn(size, |position| {
        match (mined.contains(&position), around.get(&position)) {
            (true, _) => Box::new(CaseMinee::new(position)),
            (false, Some(&count)) => Box::new(CaseNumerotee::new(position, count)),
            (false, None) => Box::new(CaseVide::new(position)),
        }
    })
}

/// A terrain with the size and the number of mines of `settings`. Any cell may be mined.
pub fn random_terrain(settings: Settings, dice: &mut Dice) -> TerrainMine {
    // Draws the safe cells: the others are the mines.
    let size = settings.size();
    let safe = draw_mines(
        size.positions().collect(),
        size.cells() - settings.mines(),
        dice,
    );
    let mut mines: BTreeSet<Position> = size.positions().collect();
    for position in &safe {
        mines.remove(position);
    }
    lay_mines(size, &Vec::from_iter(mines))
}
