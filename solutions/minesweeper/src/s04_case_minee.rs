//! Step 4: the mine.
//!
//! Chapter: docs/src/minesweeper/s04_case_minee.md
//! Check:   cargo xtask check minesweeper/case_minee

use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Playable, Position, Spread, Value};

/// A cell that holds a mine.
pub struct CaseMinee {
    // BEGIN ANSWER
    base: CaseAbstraite,
    // STUB // Add what a mine needs to remember.
    // END ANSWER
}

impl CaseMinee {
    /// A hidden mine at `position`.
    pub fn new(position: Position) -> Self {
        // BEGIN ANSWER
        Self {
            base: CaseAbstraite::new(position),
        }
        // STUB todo!("build a hidden mine")
        // END ANSWER
    }
}

impl Case for CaseMinee {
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
        Value::Mine
        // STUB todo!("say what a mined cell holds")
        // END ANSWER
    }

    fn is_mined(&self) -> bool {
        // BEGIN ANSWER
        true
        // STUB todo!("say whether a mined cell is mined")
        // END ANSWER
    }
}

impl Playable for CaseMinee {
    /// Reveals the mine, flagged or not, and nothing else.
    fn click(&mut self) -> Spread {
        // BEGIN ANSWER
        self.reveal();
        Spread::Stop
        // STUB todo!("reveal the mine")
        // END ANSWER
    }

    /// A mine stays as it is when a neighbour is revealed.
    fn propagate(&mut self) -> Spread {
        // BEGIN ANSWER
        Spread::Stop
        // STUB todo!("stop the spread")
        // END ANSWER
    }
}
