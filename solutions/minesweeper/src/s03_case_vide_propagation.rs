//! Step 3: one click opens a whole clearing.
//!
//! Chapter: docs/src/minesweeper/s03_case_vide_propagation.md
//! Check:   cargo xtask check minesweeper/case_vide_propagation

// BEGIN ANSWER
use std::collections::VecDeque;

use crate::s02_case_vide::CaseVide;
use crate::{Case, Playable, Position, Spread, TerrainMine};
// STUB // Import the trait `Case` too, to call its methods on a `CaseVide`.
// STUB use crate::s02_case_vide::CaseVide;
// STUB use crate::{Playable, Position, Spread, TerrainMine};
// END ANSWER

impl Playable for CaseVide {
    /// Reveals the cell, and asks to spread, even if it is flagged or already revealed.
    fn click(&mut self) -> Spread {
        // BEGIN ANSWER
        self.reveal();
        Spread::ToNeighbours
        // STUB todo!("reveal the cell, and ask to spread")
        // END ANSWER
    }

    /// Acts as a click if the cell is still hidden, flagged or not. Otherwise stops.
    fn propagate(&mut self) -> Spread {
        // BEGIN ANSWER
        if self.is_hidden() {
            self.click()
        } else {
            Spread::Stop
        }
        // STUB todo!("click the cell if it is hidden")
        // END ANSWER
    }
}

/// Calls `click` on the cell at `position`. Whenever a cell answers
/// `Spread::ToNeighbours`, calls `propagate` on each of its neighbours, which
/// may answer the same in turn. It may skip a neighbour that is already
/// revealed, or that it has already called.
pub fn open(terrain: &mut TerrainMine, position: Position) {
    // BEGIN ANSWER
    // A queue of pending work in place of recursion: the call stack is too small for a large grid.
    let mut spreading = VecDeque::new();
    if terrain.case_mut(position).click() == Spread::ToNeighbours {
        spreading.push_back(position);
    }
    while let Some(center) = spreading.pop_front() {
        for neighbour in terrain.size().neighbours(center) {
            if terrain.case_mut(neighbour).propagate() == Spread::ToNeighbours {
                spreading.push_back(neighbour);
            }
        }
    }
    // STUB todo!("click the cell, and spread for as long as cells ask for it")
    // END ANSWER
}
