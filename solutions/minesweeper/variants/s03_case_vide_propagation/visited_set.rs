//! A search that calls no cell twice, and none that is revealed.

use std::collections::HashSet;

use crate::s02_case_vide::CaseVide;
use crate::{Case, Playable, Position, Spread, TerrainMine};

impl Playable for CaseVide {
    fn click(&mut self) -> Spread {
        self.base_mut().reveal();
        Spread::ToNeighbours
    }

    fn propagate(&mut self) -> Spread {
        match self.base().is_hidden() {
            true => self.click(),
            false => Spread::Stop,
        }
    }
}

pub fn open(terrain: &mut TerrainMine, position: Position) {
    if terrain.case_mut(position).click() == Spread::Stop {
        return;
    }
    let mut called = HashSet::from([position]);
    let mut pending = vec![position];
    while let Some(center) = pending.pop() {
        for next in terrain.size().neighbours(center) {
            if terrain.case(next).base().is_hidden()
                && called.insert(next)
                && terrain.case_mut(next).propagate() == Spread::ToNeighbours
            {
                pending.push(next);
            }
        }
    }
}
