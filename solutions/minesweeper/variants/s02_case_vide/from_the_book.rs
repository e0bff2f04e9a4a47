//! Step 2: the empty cell.
//!
//! Chapter: docs/src/minesweeper/s02_case_vide.md
//! Check:   cargo xtask check minesweeper/case_vide

use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Position, Value};

/// A cell with no mine, and no mine next door.
pub struct CaseVide {
    shared: Box<CaseAbstraite>,
}

impl CaseVide {
    /// A hidden empty cell at `position`.
    pub fn new(position: Position) -> Self {
        Self {
            shared: Box::new(CaseAbstraite::new(position)),
        }
    }
}

impl Case for CaseVide {
    fn base(&self) -> &CaseAbstraite {
        self.shared.as_ref()
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        self.shared.as_mut()
    }

    fn value(&self) -> Value {
        Value::Empty
    }

    fn is_mined(&self) -> bool {
        matches!(self.value(), Value::Mine)
    }
}
