//! Step 1: what all cells share.
//!
//! Chapter: docs/src/minesweeper/s01_case_abstraite.md
//! Check:   cargo xtask check minesweeper/case_abstraite

use crate::Position;

/// The state of a cell, whatever it holds: its place, and what the player sees of it.
pub struct CaseAbstraite {
    // Add your fields. Their names and types are yours to choose.
}

impl CaseAbstraite {
    /// A cell at `position`, hidden and with no flag.
    pub fn new(position: Position) -> Self {
        todo!("build a hidden cell")
    }

    /// Where the cell is.
    pub fn position(&self) -> Position {
        todo!("return the position")
    }

    /// Whether the cell has not been revealed. A flagged cell is hidden.
    pub fn is_hidden(&self) -> bool {
        todo!("say whether the cell is hidden")
    }

    /// Reveals the cell, and removes its flag if it has one. It is never hidden again.
    pub fn reveal(&mut self) {
        todo!("reveal the cell")
    }

    /// Whether the cell has a flag.
    pub fn is_flagged(&self) -> bool {
        todo!("say whether the cell has a flag")
    }

    /// Plants a flag, or removes the one that is there. A revealed cell stays as it is.
    pub fn toggle_flag(&mut self) {
        todo!("plant or remove the flag")
    }
}
