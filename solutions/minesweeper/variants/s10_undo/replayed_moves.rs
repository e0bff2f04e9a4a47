//! It remembers the moves, and not their results. An undo goes back to the start, and plays all the
//! moves again but the last.

use crate::s01_case_abstraite::CaseAbstraite;
use crate::s07_game_end::{left_click, right_click, status};
use crate::s09_chord::chord;
use crate::{Command, Position, Status, TerrainMine};

#[derive(Default)]
pub struct History {
    start: Option<Start>,
    moves: Vec<Move>,
    /// How many of the moves are on the terrain. The others can be redone.
    played: usize,
    rescues: u32,
}

struct Move {
    action: fn(&mut TerrainMine, Position),
    position: Position,
}

/// The terrain as the first command found it.
struct Start {
    revealed: Vec<Position>,
    flagged: Vec<Position>,
}

impl History {
    pub fn apply(&mut self, terrain: &mut TerrainMine, command: Command) {
        self.start.get_or_insert_with(|| Start::of(terrain));
        match command {
            Command::Open(position) => self.add(terrain, Move::new(left_click, position)),
            Command::Flag(position) => self.add(terrain, Move::new(right_click, position)),
            Command::Chord(position) => self.add(terrain, Move::new(chord, position)),
            Command::Undo => self.go_back(terrain),
            Command::Redo => {
                if let Some(next) = self.moves.get(self.played) {
                    next.play(terrain);
                    self.played += 1;
                }
            }
        }
    }

    fn add(&mut self, terrain: &mut TerrainMine, new: Move) {
        let before = counts(terrain);
        new.play(terrain);
        if counts(terrain) != before {
            self.moves.truncate(self.played);
            self.moves.push(new);
            self.played += 1;
        }
    }

    fn go_back(&mut self, terrain: &mut TerrainMine) {
        let (Some(start), Some(kept)) = (&self.start, self.played.checked_sub(1)) else {
            return;
        };
        if status(terrain) == Status::Lost {
            if self.rescues == 1 {
                return;
            }
            self.rescues += 1;
        }
        start.put_on(terrain);
        for earlier in &self.moves[..kept] {
            earlier.play(terrain);
        }
        self.played = kept;
    }
}

impl Move {
    fn new(action: fn(&mut TerrainMine, Position), position: Position) -> Self {
        Self { action, position }
    }

    fn play(&self, terrain: &mut TerrainMine) {
        (self.action)(terrain, self.position);
    }
}

impl Start {
    fn of(terrain: &TerrainMine) -> Self {
        let positions = || terrain.size().positions();
        let base = |position| terrain.case(position).base();
        Self {
            revealed: positions().filter(|&at| !base(at).is_hidden()).collect(),
            flagged: positions().filter(|&at| base(at).is_flagged()).collect(),
        }
    }

    fn put_on(&self, terrain: &mut TerrainMine) {
        for position in terrain.size().positions() {
            *terrain.case_mut(position).base_mut() = CaseAbstraite::new(position);
        }
        for &position in &self.revealed {
            terrain.case_mut(position).base_mut().reveal();
        }
        for &position in &self.flagged {
            terrain.case_mut(position).base_mut().toggle_flag();
        }
    }
}

/// The hidden cells and the flags. A move that does anything changes one of the two counts.
fn counts(terrain: &TerrainMine) -> (usize, usize) {
    let bases = || terrain.cases().map(|case| case.base());
    (
        bases().filter(|base| base.is_hidden()).count(),
        bases().filter(|base| base.is_flagged()).count(),
    )
}
