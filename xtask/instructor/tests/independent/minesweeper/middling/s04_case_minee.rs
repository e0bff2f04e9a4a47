use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Playable, Position, Spread, Value};
pub struct CaseMinee {
    base: CaseAbstraite,
}

impl CaseMinee {
    pub fn new(position: Position) -> Self {
        Self {
            base: CaseAbstraite::new(position),
        }
    }
}

impl Case for CaseMinee {
    fn base(&self) -> &CaseAbstraite {
        &self.base
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        &mut self.base
    }

    fn value(&self) -> Value {
        Value::Mine
    }

    fn is_mined(&self) -> bool {
        true
    }
}

impl Playable for CaseMinee {
    fn click(&mut self) -> Spread {
        self.reveal();
        Spread::Stop
    }
    fn propagate(&mut self) -> Spread {
        Spread::Stop
    }
}
