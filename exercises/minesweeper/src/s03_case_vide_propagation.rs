//! Step 3: one click opens a whole clearing.
//!
//! Chapter: docs/src/minesweeper/s03_case_vide_propagation.md
//! Check:   cargo xtask check minesweeper/case_vide_propagation

// Import the trait `Case` too, to call its methods on a `CaseVide`.
use crate::s02_case_vide::CaseVide;
use crate::{Playable, Position, Spread, TerrainMine};

impl Playable for CaseVide {
    /// Reveals the cell, and asks to spread, even if it is flagged or already revealed.
    fn click(&mut self) -> Spread {
        todo!("reveal the cell, and ask to spread")
    }

    /// Acts as a click if the cell is still hidden, flagged or not. Otherwise stops.
    fn propagate(&mut self) -> Spread {
        todo!("click the cell if it is hidden")
    }
}

/// Calls `click` on the cell at `position`. Whenever a cell answers
/// `Spread::ToNeighbours`, calls `propagate` on each of its neighbours, which
/// may answer the same in turn. It may skip a neighbour that is already
/// revealed, or that it has already called.
pub fn open(terrain: &mut TerrainMine, position: Position) {
    todo!("click the cell, and spread for as long as cells ask for it")
}
