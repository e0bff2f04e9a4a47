//! Step 2: the empty cell.
//!
//! Chapter: docs/src/minesweeper/s02_case_vide.md
//! Check:   cargo xtask check minesweeper/case_vide

use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Position, Value};

/// A cell with no mine, and no mine in its neighbours.
pub struct CaseVide {
    // Add a field for the state that all cells share.
}

impl CaseVide {
    /// A hidden empty cell at `position`.
    pub fn new(position: Position) -> Self {
        todo!("build the shared state, and the cell around it")
    }
}

impl Case for CaseVide {
    fn base(&self) -> &CaseAbstraite {
        todo!("return a reference to the shared state")
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        todo!("return a mutable reference to the shared state")
    }

    fn value(&self) -> Value {
        todo!("say what an empty cell holds")
    }

    fn is_mined(&self) -> bool {
        todo!("say whether an empty cell is mined")
    }
}
