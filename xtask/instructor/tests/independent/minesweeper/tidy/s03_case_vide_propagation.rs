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
    let mut spreading = Vec::new();
    if terrain.case_mut(position).click() == Spread::ToNeighbours {
        spreading.push(position);
    }
    while let Some(center) = spreading.pop() {
        for neighbour in terrain.size().neighbours(center) {
            if terrain.case_mut(neighbour).propagate() == Spread::ToNeighbours {
                spreading.push(neighbour);
            }
        }
    }
}
