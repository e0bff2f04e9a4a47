//! Step 1: the game starts.
//!
//! Chapter: docs/src/werewolf/s01_startup.md
//! Check:   cargo xtask check werewolf/startup

use crate::{Engine, Players, Transcript};

/// Says this one line in `out`: `---- démarrage du jeu ----`
pub fn banner(out: &mut Transcript) {
    let dashes = "-".repeat(4);
    out.say([&dashes, "démarrage du jeu", &dashes].join(" "));
}

impl Engine {
    /// An engine that keeps these phases and players, and has played no day yet.
    pub fn new(phases: Vec<&'static str>, players: Players) -> Self {
        Engine {
            days_played: 0,
            players,
            phases,
        }
    }

    /// Says the banner, then plays one day with the provided method `run_day`.
    pub fn play(&mut self, out: &mut Transcript) {
        banner(out);
        Engine::run_day(self, out);
    }
}

/// The exam's `main`: builds an engine, calls its `play`, and returns the engine.
pub fn run(phases: Vec<&'static str>, players: Players, out: &mut Transcript) -> Engine {
    let mut engine = Engine {
        phases,
        players,
        days_played: 0,
    };
    Engine::play(&mut engine, out);
    engine
}
