use crate::Position;
pub struct CaseAbstraite {
    position: Position,
    state: State,
}

impl CaseAbstraite {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            state: State::Hidden,
        }
    }
    pub fn position(&self) -> Position {
        self.position
    }
    pub fn is_hidden(&self) -> bool {
        self.state != State::Revealed
    }
    pub fn reveal(&mut self) {
        self.state = State::Revealed;
    }
    pub fn is_flagged(&self) -> bool {
        self.state == State::Flagged
    }
    pub fn toggle_flag(&mut self) {
        self.state = match self.state {
            State::Hidden => State::Flagged,
            State::Flagged => State::Hidden,
            State::Revealed => State::Revealed,
        };
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Hidden,
    Flagged,
    Revealed,
}
