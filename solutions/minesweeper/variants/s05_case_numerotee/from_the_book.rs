//! Step 5: the numbered cell.
//!
//! Chapter: docs/src/minesweeper/s05_case_numerotee.md
//! Check:   cargo xtask check minesweeper/case_numerotee

use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Playable, Position, Spread, Value};

/// A cell with no mine that remembers how many of its neighbours have one.
pub struct CaseNumerotee {
    shared: CaseAbstraite,
    shown: Value,
}

impl CaseNumerotee {
    /// A hidden cell at `position`, with `mines_around` mined neighbours.
    pub fn new(position: Position, mines_around: usize) -> Self {
        Self {
            shared: CaseAbstraite::new(position),
            shown: Value::Number(mines_around),
        }
    }
}

impl Case for CaseNumerotee {
    fn base(&self) -> &CaseAbstraite {
        &self.shared
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        &mut self.shared
    }

    fn value(&self) -> Value {
        self.shown
    }

    fn is_mined(&self) -> bool {
        self.shown == Value::Mine
    }
}

impl Playable for CaseNumerotee {
    /// Reveals the cell, and does not spread.
    fn click(&mut self) -> Spread {
        self.propagate()
    }

    /// A number at the edge of a clearing is revealed, flagged or not, and does not spread.
    fn propagate(&mut self) -> Spread {
        if self.shared.is_hidden() {
            self.shared.reveal();
        }
        Spread::Stop
    }
}
