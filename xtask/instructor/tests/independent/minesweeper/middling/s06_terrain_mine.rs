use crate::s02_case_vide::CaseVide;
use crate::s04_case_minee::CaseMinee;
use crate::s05_case_numerotee::CaseNumerotee;
use crate::{Dice, Position, Settings, Size, TerrainMine};
use rand::seq::SliceRandom;
pub fn draw_mines(candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
    let mut positions = candidates;
    positions.shuffle(dice);
    positions.truncate(count);
    positions
}
pub fn lay_mines(size: Size, mines: &[Position]) -> TerrainMine {
    TerrainMine::from_fn(size, |position| {
        let around = size
            .neighbours(position)
            .filter(|n| mines.contains(n))
            .count();
        if mines.contains(&position) {
            Box::new(CaseMinee::new(position))
        } else if around > 0 {
            Box::new(CaseNumerotee::new(position, around))
        } else {
            Box::new(CaseVide::new(position))
        }
    })
}
pub fn random_terrain(settings: Settings, dice: &mut Dice) -> TerrainMine {
    let candidates = settings.size().positions().collect();
    let mines = draw_mines(candidates, settings.mines(), dice);
    lay_mines(settings.size(), &mines)
}
