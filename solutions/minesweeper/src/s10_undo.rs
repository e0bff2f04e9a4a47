//! Step 10, bonus: undo and redo. The design is yours.
//!
//! Chapter: docs/src/minesweeper/s10_undo.md
//! Check:   cargo xtask check minesweeper/undo

// BEGIN ANSWER
use crate::s01_case_abstraite::CaseAbstraite;
use crate::s07_game_end::{left_click, right_click, status};
use crate::s09_chord::chord;
use crate::{Command, Status, TerrainMine};
// STUB use crate::{Command, TerrainMine};
// END ANSWER

/// What one game remembers, so that its moves can be undone. The default has no move yet.
#[derive(Default)]
pub struct History {
    // BEGIN ANSWER
    /// The terrain before each move that can be undone, the latest last.
    past: Vec<Picture>,
    /// The terrain after each move that can be redone, the next one last.
    future: Vec<Picture>,
    /// It is in no picture, so an undo does not give it back.
    has_used_second_chance: bool,
    // STUB // Add your fields. Their names and types are yours to choose.
    // END ANSWER
}

impl History {
    /// Carries out `command`, by the chapter's rules. Every call gets the same terrain, and
    /// nothing else changes it between two calls.
    pub fn apply(&mut self, terrain: &mut TerrainMine, command: Command) {
        // BEGIN ANSWER
        match command {
            Command::Open(position) => self.record(terrain, |t| left_click(t, position)),
            Command::Flag(position) => self.record(terrain, |t| right_click(t, position)),
            Command::Chord(position) => self.record(terrain, |t| chord(t, position)),
            Command::Undo => self.undo(terrain),
            Command::Redo => self.redo(terrain),
        }
        // STUB todo!("decide what to remember of a move, then play, undo or redo")
        // END ANSWER
    }
    // BEGIN ANSWER

    fn record(&mut self, terrain: &mut TerrainMine, play: impl FnOnce(&mut TerrainMine)) {
        let before = Picture::of(terrain);
        play(terrain);
        if Picture::of(terrain) != before {
            self.past.push(before);
            self.future.clear();
        }
    }

    fn undo(&mut self, terrain: &mut TerrainMine) {
        let is_lost = status(terrain) == Status::Lost;
        if is_lost && self.has_used_second_chance {
            return;
        }
        if let Some(picture) = self.past.pop() {
            self.has_used_second_chance |= is_lost;
            self.future.push(Picture::of(terrain));
            picture.restore(terrain);
        }
    }

    fn redo(&mut self, terrain: &mut TerrainMine) {
        if let Some(picture) = self.future.pop() {
            self.past.push(Picture::of(terrain));
            picture.restore(terrain);
        }
    }
    // END ANSWER
}
// BEGIN ANSWER

/// All that a move can change: what covers each cell, row by row.
#[derive(PartialEq, Eq)]
struct Picture(Vec<Cover>);

#[derive(PartialEq, Eq)]
enum Cover {
    Hidden,
    Flagged,
    Revealed,
}

impl Picture {
    fn of(terrain: &TerrainMine) -> Self {
        Self(terrain.cases().map(|case| Cover::of(case.base())).collect())
    }

    fn restore(self, terrain: &mut TerrainMine) {
        for (position, cover) in terrain.size().positions().zip(self.0) {
            // A revealed cell cannot be hidden again, so each gets a new base.
            let mut base = CaseAbstraite::new(position);
            match cover {
                Cover::Hidden => {}
                Cover::Flagged => base.toggle_flag(),
                Cover::Revealed => base.reveal(),
            }
            *terrain.case_mut(position).base_mut() = base;
        }
    }
}

impl Cover {
    fn of(base: &CaseAbstraite) -> Self {
        if base.is_flagged() {
            Self::Flagged
        } else if base.is_hidden() {
            Self::Hidden
        } else {
            Self::Revealed
        }
    }
}
// END ANSWER
