//! Step 4: the mine.
//!
//! Chapter: docs/src/minesweeper/s04_case_minee.md
//! Check:   cargo xtask check minesweeper/case_minee

use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Playable, Position, Spread, Value};

/// A cell that holds a mine.
pub struct CaseMinee {
    // Add what a mine needs to remember.
}

impl CaseMinee {
    /// A hidden mine at `position`.
    pub fn new(position: Position) -> Self {
        todo!("build a hidden mine")
    }
}

impl Case for CaseMinee {
    fn base(&self) -> &CaseAbstraite {
        todo!("return a reference to the shared state")
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        todo!("return a mutable reference to the shared state")
    }

    fn value(&self) -> Value {
        todo!("say what a mined cell holds")
    }

    fn is_mined(&self) -> bool {
        todo!("say whether a mined cell is mined")
    }
}

impl Playable for CaseMinee {
    /// Reveals the mine, flagged or not, and nothing else.
    fn click(&mut self) -> Spread {
        todo!("reveal the mine")
    }

    /// A mine stays as it is when a neighbour is revealed.
    fn propagate(&mut self) -> Spread {
        todo!("stop the spread")
    }
}
