use crate::s01_case_abstraite::CaseAbstraite;
use crate::{Case, Position, Value};
pub struct CaseVide {
    base: CaseAbstraite,
}

impl CaseVide {
    pub fn new(position: Position) -> Self {
        Self {
            base: CaseAbstraite::new(position),
        }
    }
}

impl Case for CaseVide {
    fn base(&self) -> &CaseAbstraite {
        &self.base
    }

    fn base_mut(&mut self) -> &mut CaseAbstraite {
        &mut self.base
    }

    fn value(&self) -> Value {
        Value::Empty
    }

    fn is_mined(&self) -> bool {
        false
    }
}
