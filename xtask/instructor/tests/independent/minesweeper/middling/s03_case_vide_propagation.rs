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
            self.click()
        } else {
            Spread::Stop
        }
    }
}
pub fn open(terrain: &mut TerrainMine, position: Position) {
    if terrain.case_mut(position).click() == Spread::ToNeighbours {
        spread(terrain, position);
    }
}

fn spread(terrain: &mut TerrainMine, position: Position) {
    for n in terrain.size().neighbours(position) {
        if terrain.case_mut(n).propagate() == Spread::ToNeighbours {
            spread(terrain, n);
        }
    }
}
