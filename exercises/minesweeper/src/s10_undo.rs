//! Step 10, bonus: undo and redo. The design is yours.
//!
//! Chapter: docs/src/minesweeper/s10_undo.md
//! Check:   cargo xtask check minesweeper/undo

use crate::{Command, TerrainMine};

/// What one game remembers, so that its moves can be undone. The default has no move yet.
#[derive(Default)]
pub struct History {
    // Add your fields. Their names and types are yours to choose.
}

impl History {
    /// Carries out `command`, by the chapter's rules. Every call gets the same terrain, and
    /// nothing else changes it between two calls.
    pub fn apply(&mut self, terrain: &mut TerrainMine, command: Command) {
        todo!("decide what to remember of a move, then play, undo or redo")
    }
}
