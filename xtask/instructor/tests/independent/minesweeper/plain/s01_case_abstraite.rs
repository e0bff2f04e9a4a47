use crate::Position;
pub struct CaseAbstraite {
    pos: Position,
    revealed: bool,
    flag: bool,
}

impl CaseAbstraite {
    pub fn new(position: Position) -> Self {
        CaseAbstraite {
            pos: position,
            revealed: false,
            flag: false,
        }
    }
    pub fn position(&self) -> Position {
        self.pos
    }
    pub fn is_hidden(&self) -> bool {
        !self.revealed
    }
    pub fn reveal(&mut self) {
        self.revealed = true;
        self.flag = false;
    }
    pub fn is_flagged(&self) -> bool {
        self.flag
    }
    pub fn toggle_flag(&mut self) {
        if self.revealed {
            return;
        }
        if self.flag {
            self.flag = false;
        } else {
            self.flag = true;
        }
    }
}
