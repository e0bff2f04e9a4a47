//! Step 2: the empty cell.
//!
//! Chapter: docs/src/minesweeper/s02_case_vide.md
//! Check:   cargo xtask check minesweeper/case_vide

use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Position, Value};

/// A cell with no mine, and no mine in its neighbours.
pub struct CaseVide {
    // BEGIN ANSWER
    base: CaseAbstraite,
    // STUB // Add a field for the state that all cells share.
    // END ANSWER
}

impl CaseVide {
    /// A hidden empty cell at `position`.
    pub fn new(position: Position) -> Self {
        // BEGIN ANSWER
        Self {
            base: CaseAbstraite::new(position),
        }
        // STUB todo!("build the shared state, and the cell around it")
        // END ANSWER
    }
}

impl Case for CaseVide {
    fn base(&self) -> &CaseAbstraite {
        // BEGIN ANSWER
        &self.base
        // STUB todo!("return a reference to the shared state")
        // END ANSWER
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        // BEGIN ANSWER
        &mut self.base
        // STUB todo!("return a mutable reference to the shared state")
        // END ANSWER
    }

    fn value(&self) -> Value {
        // BEGIN ANSWER
        Value::Empty
        // STUB todo!("say what an empty cell holds")
        // END ANSWER
    }

    fn is_mined(&self) -> bool {
        // BEGIN ANSWER
        false
        // STUB todo!("say whether an empty cell is mined")
        // END ANSWER
    }
}
