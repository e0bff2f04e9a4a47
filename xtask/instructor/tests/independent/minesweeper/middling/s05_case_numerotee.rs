use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Playable, Position, Spread, Value};
pub struct CaseNumerotee {
    base: CaseAbstraite,
    mines_around: usize,
}

impl CaseNumerotee {
    pub fn new(position: Position, mines_around: usize) -> Self {
        Self {
            base: CaseAbstraite::new(position),
            mines_around,
        }
    }
}

impl Case for CaseNumerotee {
    fn base(&self) -> &CaseAbstraite {
        &self.base
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        &mut self.base
    }

    fn value(&self) -> Value {
        Value::Number(self.mines_around)
    }

    fn is_mined(&self) -> bool {
        false
    }
}

impl Playable for CaseNumerotee {
    fn click(&mut self) -> Spread {
        self.reveal();
        Spread::Stop
    }
    fn propagate(&mut self) -> Spread {
        self.reveal();
        Spread::Stop
    }
}
