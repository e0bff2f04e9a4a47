//! Step 4: the mine.
//!
//! Chapter: docs/src/minesweeper/s04_case_minee.md
//! Check:   cargo xtask check minesweeper/case_minee

use crate::s01_case_abstraite::CaseAbstraite;
use crate::s02_case_vide::CaseVide;
use crate::{Case, Playable, Position, Spread, Value};

/// A cell that holds a mine.
pub struct CaseMinee {
    ground: CaseVide,
}

impl CaseMinee {
    /// A hidden mine at `position`.
    pub fn new(position: Position) -> Self {
        Self {
            ground: CaseVide::new(position),
        }
    }
}

impl Case for CaseMinee {
    fn base(&self) -> &CaseAbstraite {
        self.ground.base()
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        self.ground.base_mut()
    }

    fn value(&self) -> Value {
        Value::Mine
    }

    fn is_mined(&self) -> bool {
        self.value() == Value::Mine
    }
}

impl Playable for CaseMinee {
    /// Reveals the mine, and nothing else.
    fn click(&mut self) -> Spread {
        CaseAbstraite::reveal(self.base_mut());
        self.propagate()
    }

    /// A mine stays as it is when a neighbour is revealed.
    fn propagate(&mut self) -> Spread {
        Spread::Stop
    }
}
