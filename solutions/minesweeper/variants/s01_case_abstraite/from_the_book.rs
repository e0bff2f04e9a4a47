//! Step 1: what all cells share.
//!
//! Chapter: docs/src/minesweeper/s01_case_abstraite.md
//! Check:   cargo xtask check minesweeper/case_abstraite

use crate::Position;

/// The state of a cell, whatever it holds: its place, and what the player sees of it.
pub struct CaseAbstraite {
    column: usize,
    row: usize,
    /// `None` once revealed. Until then, whether there is a flag.
    cover: Option<bool>,
}

impl CaseAbstraite {
    /// A cell at `position`, hidden and with no flag.
    pub fn new(position: Position) -> Self {
        Self {
            column: position.column,
            row: position.row,
            cover: Some(false),
        }
    }

    /// Where the cell is.
    pub fn position(&self) -> Position {
        Position {
            column: self.column,
            row: self.row,
        }
    }

    /// Whether the cell has not been revealed. A flagged cell is hidden.
    pub fn is_hidden(&self) -> bool {
        self.cover.is_some()
    }

    /// Reveals the cell for good, and drops its flag if it has one.
    pub fn reveal(&mut self) {
        self.cover = None;
    }

    /// Whether the cell has a flag.
    pub fn is_flagged(&self) -> bool {
        self.cover == Some(true)
    }

    /// Plants a flag, or removes the one that is there. A revealed cell stays as it is.
    pub fn toggle_flag(&mut self) {
        self.cover = self.cover.map(|flag| !flag);
    }
}
