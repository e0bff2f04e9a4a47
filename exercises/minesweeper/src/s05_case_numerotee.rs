//! Step 5: the numbered cell.
//!
//! Chapter: docs/src/minesweeper/s05_case_numerotee.md
//! Check:   cargo xtask check minesweeper/case_numerotee

use crate::s01_case_abstraite::CaseAbstraite;
// Add a `use` line for `CaseVide` if you build on it.
use crate::{Case, Playable, Position, Spread, Value};

/// A cell with no mine that remembers how many of its neighbours have one.
pub struct CaseNumerotee {
    // Add your fields.
}

impl CaseNumerotee {
    /// A hidden cell at `position`, with `mines_around` mined neighbours.
    pub fn new(position: Position, mines_around: usize) -> Self {
        todo!("build a hidden numbered cell")
    }
}

impl Case for CaseNumerotee {
    fn base(&self) -> &CaseAbstraite {
        todo!("return a reference to the shared state")
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        todo!("return a mutable reference to the shared state")
    }

    fn value(&self) -> Value {
        todo!("return the cell's number, as a `Value`")
    }

    fn is_mined(&self) -> bool {
        todo!("say whether a numbered cell is mined")
    }
}

impl Playable for CaseNumerotee {
    /// Reveals the cell, flagged or not, and does not spread.
    fn click(&mut self) -> Spread {
        todo!("reveal the cell")
    }

    /// A number at the edge of a clearing is revealed, flagged or not, and does not spread.
    fn propagate(&mut self) -> Spread {
        todo!("reveal the cell, and stop the spread")
    }
}
