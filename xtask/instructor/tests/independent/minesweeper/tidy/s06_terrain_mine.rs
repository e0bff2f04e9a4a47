use crate::s02_case_vide::CaseVide;
use crate::s04_case_minee::CaseMinee;
use crate::s05_case_numerotee::CaseNumerotee;
use crate::{Dice, Position, Settings, Size, TerrainMine};
use rand::seq::SliceRandom;
use std::collections::HashSet;
pub fn draw_mines(candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
    let mut candidates = candidates;
    candidates.shuffle(dice);
    candidates.truncate(count);
    candidates
}
pub fn lay_mines(size: Size, mines: &[Position]) -> TerrainMine {
    let mines: HashSet<Position> = mines.iter().copied().collect();
    TerrainMine::from_fn(size, |position| {
        if mines.contains(&position) {
            return Box::new(CaseMinee::new(position));
        }
        match size
            .neighbours(position)
            .filter(|p| mines.contains(p))
            .count()
        {
            0 => Box::new(CaseVide::new(position)),
            count => Box::new(CaseNumerotee::new(position, count)),
        }
    })
}
pub fn random_terrain(settings: Settings, dice: &mut Dice) -> TerrainMine {
    let size = settings.size();
    let mines = draw_mines(size.positions().collect(), settings.mines(), dice);
    lay_mines(size, &mines)
}
