use crate::Position;
pub struct CaseAbstraite {
    position: Position,
    hidden: bool,
    flagged: bool,
}

impl CaseAbstraite {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            hidden: true,
            flagged: false,
        }
    }
    pub fn position(&self) -> Position {
        self.position
    }
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }
    pub fn reveal(&mut self) {
        self.hidden = false;
        self.flagged = false;
    }
    pub fn is_flagged(&self) -> bool {
        self.flagged
    }
    pub fn toggle_flag(&mut self) {
        if self.hidden {
            self.flagged = !self.flagged;
        }
    }
}
