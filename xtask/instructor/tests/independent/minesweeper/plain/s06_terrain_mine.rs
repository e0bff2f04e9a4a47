use crate::s02_case_vide::CaseVide;
use crate::s04_case_minee::CaseMinee;
use crate::s05_case_numerotee::CaseNumerotee;
use crate::{Dice, Position, Settings, Size, TerrainMine};
use rand::RngExt;
pub fn draw_mines(candidates: Vec<Position>, count: usize, dice: &mut Dice) -> Vec<Position> {
    let mut left = candidates;
    let mut mines = Vec::new();
    for _ in 0..count {
        let i = dice.random_range(0..left.len());
        mines.push(left.remove(i));
    }
    mines
}
pub fn lay_mines(size: Size, mines: &[Position]) -> TerrainMine {
    TerrainMine::from_fn(size, |p| {
        if mines.contains(&p) {
            return Box::new(CaseMinee::new(p));
        }
        let mut count = 0;
        for n in size.neighbours(p) {
            if mines.contains(&n) {
                count += 1;
            }
        }
        if count == 0 {
            Box::new(CaseVide::new(p))
        } else {
            Box::new(CaseNumerotee::new(p, count))
        }
    })
}
pub fn random_terrain(settings: Settings, dice: &mut Dice) -> TerrainMine {
    let mut all = Vec::new();
    for p in settings.size().positions() {
        all.push(p);
    }
    let mines = draw_mines(all, settings.mines(), dice);
    lay_mines(settings.size(), &mines)
}
