//! Step 1: what all cells share.
//!
//! Chapter: docs/src/minesweeper/s01_case_abstraite.md
//! Check:   cargo xtask check minesweeper/case_abstraite

use crate::Position;

/// The state of a cell, whatever it holds: its place, and what the player sees of it.
pub struct CaseAbstraite {
    // BEGIN ANSWER
    position: Position,
    cover: Cover,
    // STUB // Add your fields. Their names and types are yours to choose.
    // END ANSWER
}
// BEGIN ANSWER

/// One field with three values, so that "revealed and flagged" cannot happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cover {
    Hidden,
    Flagged,
    Revealed,
}
// END ANSWER

impl CaseAbstraite {
    /// A cell at `position`, hidden and with no flag.
    pub fn new(position: Position) -> Self {
        // BEGIN ANSWER
        Self {
            position,
            cover: Cover::Hidden,
        }
        // STUB todo!("build a hidden cell")
        // END ANSWER
    }

    /// Where the cell is.
    pub fn position(&self) -> Position {
        // BEGIN ANSWER
        self.position
        // STUB todo!("return the position")
        // END ANSWER
    }

    /// Whether the cell has not been revealed. A flagged cell is hidden.
    pub fn is_hidden(&self) -> bool {
        // BEGIN ANSWER
        self.cover != Cover::Revealed
        // STUB todo!("say whether the cell is hidden")
        // END ANSWER
    }

    /// Reveals the cell, and removes its flag if it has one. It is never hidden again.
    pub fn reveal(&mut self) {
        // BEGIN ANSWER
        self.cover = Cover::Revealed;
        // STUB todo!("reveal the cell")
        // END ANSWER
    }

    /// Whether the cell has a flag.
    pub fn is_flagged(&self) -> bool {
        // BEGIN ANSWER
        self.cover == Cover::Flagged
        // STUB todo!("say whether the cell has a flag")
        // END ANSWER
    }

    /// Plants a flag, or removes the one that is there. A revealed cell stays as it is.
    pub fn toggle_flag(&mut self) {
        // BEGIN ANSWER
        self.cover = match self.cover {
            Cover::Hidden => Cover::Flagged,
            Cover::Flagged => Cover::Hidden,
            Cover::Revealed => Cover::Revealed,
        };
        // STUB todo!("plant or remove the flag")
        // END ANSWER
    }
}
