//! Step 5: the numbered cell.
//!
//! Chapter: docs/src/minesweeper/s05_case_numerotee.md
//! Check:   cargo xtask check minesweeper/case_numerotee

use crate::s01_case_abstraite::CaseAbstraite;
// BEGIN ANSWER
use crate::s02_case_vide::CaseVide;
// STUB // Add a `use` line for `CaseVide` if you build on it.
// END ANSWER
use crate::{Case, Playable, Position, Spread, Value};

/// A cell with no mine that remembers how many of its neighbours have one.
pub struct CaseNumerotee {
    // BEGIN ANSWER
    empty: CaseVide,
    mines_around: usize,
    // STUB // Add your fields.
    // END ANSWER
}

impl CaseNumerotee {
    /// A hidden cell at `position`, with `mines_around` mined neighbours.
    pub fn new(position: Position, mines_around: usize) -> Self {
        // BEGIN ANSWER
        Self {
            empty: CaseVide::new(position),
            mines_around,
        }
        // STUB todo!("build a hidden numbered cell")
        // END ANSWER
    }
}

impl Case for CaseNumerotee {
    fn base(&self) -> &CaseAbstraite {
        // BEGIN ANSWER
        self.empty.base()
        // STUB todo!("return a reference to the shared state")
        // END ANSWER
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        // BEGIN ANSWER
        self.empty.base_mut()
        // STUB todo!("return a mutable reference to the shared state")
        // END ANSWER
    }

    fn value(&self) -> Value {
        // BEGIN ANSWER
        Value::Number(self.mines_around)
        // STUB todo!("return the cell's number, as a `Value`")
        // END ANSWER
    }

    fn is_mined(&self) -> bool {
        // BEGIN ANSWER
        self.empty.is_mined()
        // STUB todo!("say whether a numbered cell is mined")
        // END ANSWER
    }
}

impl Playable for CaseNumerotee {
    /// Reveals the cell, flagged or not, and does not spread.
    fn click(&mut self) -> Spread {
        // BEGIN ANSWER
        self.reveal();
        Spread::Stop
        // STUB todo!("reveal the cell")
        // END ANSWER
    }

    /// A number at the edge of a clearing is revealed, flagged or not, and does not spread.
    fn propagate(&mut self) -> Spread {
        // BEGIN ANSWER
        self.click()
        // STUB todo!("reveal the cell, and stop the spread")
        // END ANSWER
    }
}
