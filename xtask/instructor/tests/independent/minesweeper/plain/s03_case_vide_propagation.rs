use crate::Case;
use crate::s02_case_vide::CaseVide;
use crate::{Playable, Position, Spread, TerrainMine};

impl Playable for CaseVide {
    fn click(&mut self) -> Spread {
        self.reveal();
        Spread::ToNeighbours
    }
    fn propagate(&mut self) -> Spread {
        if self.is_hidden() {
            return self.click();
        }
        Spread::Stop
    }
}
pub fn open(terrain: &mut TerrainMine, position: Position) {
    let answer = terrain.case_mut(position).click();
    if answer == Spread::Stop {
        return;
    }
    let size = terrain.size();
    let mut stack = vec![position];
    while !stack.is_empty() {
        let p = stack.pop().unwrap();
        for n in size.neighbours(p) {
            let answer = terrain.case_mut(n).propagate();
            if answer == Spread::ToNeighbours {
                stack.push(n);
            }
        }
    }
}
