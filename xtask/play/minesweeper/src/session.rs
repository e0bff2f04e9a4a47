//! A game of Minesweeper: the player's moves, turned into calls of the steps. The terminal and the
//! browser both play this.

use std::time::Duration;

use minesweeper::s06_terrain_mine::random_terrain;
use minesweeper::s07_game_end::{left_click, mines_left, right_click, status};
use minesweeper::s08_safe_first_click::safe_terrain;
use minesweeper::s09_chord::chord;
use minesweeper::s10_undo::History;
use minesweeper::{Command, Dice, Position, Settings, Status, TerrainMine, Value};
use play_console::{Author, Credits};
use rand::SeedableRng;

pub struct Session {
    pub settings: Settings,
    pub seed: u64,
    pub terrain: TerrainMine,
    /// `status` and `mines_left` are cached, because computing them reads every cell.
    pub status: Status,
    pub mines_left: isize,
    /// The time played, from the first click.
    clock: Option<Duration>,
    credits: Credits,
    /// The undo history. `None` if the `undo` step is not ready, and before the first click, which
    /// may lay the mines again.
    history: Option<History>,
}

/// What the player sees of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Hidden,
    Flag,
    Empty,
    Number(usize),
    Exploded,
    /// `Mine` and `WrongFlag` show only once the game is lost.
    Mine,
    WrongFlag,
}

impl Session {
    pub fn new(settings: Settings, seed: u64, credits: &Credits) -> Self {
        let terrain = random_terrain(settings, &mut Dice::seed_from_u64(seed));
        Self {
            settings,
            seed,
            status: status(&terrain),
            mines_left: mines_left(&terrain),
            terrain,
            clock: None,
            credits: credits.clone(),
            history: None,
        }
    }

    /// Starts another game, on these settings and this seed.
    pub fn restart(&mut self, settings: Settings, seed: u64) {
        *self = Self::new(settings, seed, &self.credits);
    }

    pub fn next_seed(&self) -> u64 {
        self.seed.wrapping_add(1)
    }

    /// Opens a hidden cell, or all around a revealed one.
    pub fn reveal(&mut self, cell: Position) {
        if self.clock.is_none() && !self.terrain.case(cell).base().is_flagged() {
            self.clock = Some(Duration::ZERO);
            if self.has("safe_first_click") {
                self.move_the_mines(cell);
            }
            self.history = self.credits.is_ready("undo").then(History::default);
        }
        if !self.terrain.case(cell).base().is_hidden() && self.has("chord") {
            self.apply(Command::Chord(cell));
        } else {
            self.apply(Command::Open(cell));
        }
    }

    pub fn apply(&mut self, command: Command) {
        let terrain = &mut self.terrain;
        match (&mut self.history, command) {
            (Some(history), _) => History::apply(history, terrain, command),
            (None, Command::Open(position)) => left_click(terrain, position),
            (None, Command::Flag(position)) => right_click(terrain, position),
            (None, Command::Chord(position)) => chord(terrain, position),
            (None, Command::Undo | Command::Redo) => {}
        }
        self.status = status(&self.terrain);
        self.mines_left = match self.status {
            // `sight` shows a flag on every mine. The terrain gets none, so an undo has none to take.
            Status::Won => 0,
            _ => mines_left(&self.terrain),
        };
    }

    pub fn is_clock_running(&self) -> bool {
        self.clock.is_some() && self.status == Status::Playing
    }

    pub fn pass(&mut self, elapsed: Duration) {
        if self.is_clock_running() {
            self.clock = self.clock.map(|clock| clock + elapsed);
        }
    }

    pub fn seconds(&self) -> u64 {
        self.clock.unwrap_or_default().as_secs()
    }

    pub fn sight(&self, cell: Position) -> Sight {
        let case = self.terrain.case(cell);
        let (base, is_over) = (case.base(), self.status != Status::Playing);
        match case.value() {
            _ if base.is_flagged() && is_over && !case.is_mined() => Sight::WrongFlag,
            _ if base.is_flagged() => Sight::Flag,
            Value::Mine if !base.is_hidden() => Sight::Exploded,
            Value::Mine if self.status == Status::Won => Sight::Flag,
            Value::Mine if is_over => Sight::Mine,
            _ if base.is_hidden() => Sight::Hidden,
            Value::Number(count) => Sight::Number(count),
            _ => Sight::Empty,
        }
    }

    fn has(&self, step: &str) -> bool {
        self.credits.author(&[step]) != Author::Unwritten
    }

    /// Lays the mines again away from the first click, and keeps the player's flags.
    fn move_the_mines(&mut self, first: Position) {
        let mut safe = safe_terrain(self.settings, first, &mut Dice::seed_from_u64(self.seed));
        for position in safe.size().positions() {
            if self.terrain.case(position).base().is_flagged() {
                safe.case_mut(position).base_mut().toggle_flag();
            }
        }
        self.terrain = safe;
    }
}
