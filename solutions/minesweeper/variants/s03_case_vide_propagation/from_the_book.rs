//! Step 3: one click opens a whole clearing.
//!
//! Chapter: docs/src/minesweeper/s03_case_vide_propagation.md
//! Check:   cargo xtask check minesweeper/case_vide_propagation

use crate::s02_case_vide::CaseVide;
use crate::{Case, Playable, Position, Spread, TerrainMine};

impl Playable for CaseVide {
    /// Reveals the cell, and asks to spread.
    fn click(&mut self) -> Spread {
        self.propagate();
        Spread::ToNeighbours
    }

    /// Acts as a click if the cell is still hidden, flagged or not. Otherwise stops.
    fn propagate(&mut self) -> Spread {
        let base = self.base_mut();
        let answer = match base.is_hidden() {
            true => Spread::ToNeighbours,
            false => Spread::Stop,
        };
        base.reveal();
        answer
    }
}

/// Calls `click` on the cell at `position`. Whenever a cell answers
/// `Spread::ToNeighbours`, calls `propagate` on each of its neighbours, which
/// may answer the same in turn.
pub fn open(terrain: &mut TerrainMine, position: Position) {
    let size = terrain.size();
    // The cells that have asked to spread, one wave at a time.
    let mut wave = match terrain.case_mut(position).click() {
        Spread::ToNeighbours => vec![position],
        Spread::Stop => return,
    };
    while !wave.is_empty() {
        wave = wave
            .into_iter()
            .rev()
            .flat_map(|center| size.neighbours(center))
            .filter(|&next| terrain.case_mut(next).propagate() == Spread::ToNeighbours)
            .collect();
    }
}
