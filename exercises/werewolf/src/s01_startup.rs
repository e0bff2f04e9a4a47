//! Step 1: the game starts.
//!
//! Chapter: docs/src/werewolf/s01_startup.md
//! Check:   cargo xtask check werewolf/startup

use crate::{Engine, Players, Transcript};

/// Says this one line in `out`: `---- démarrage du jeu ----`
pub fn banner(out: &mut Transcript) {
    todo!("say the banner")
}

impl Engine {
    /// An engine that keeps these phases and players, and has played no day yet.
    pub fn new(phases: Vec<&'static str>, players: Players) -> Self {
        todo!("build an Engine")
    }

    /// Says the banner, then plays one day with the provided method `run_day`.
    pub fn play(&mut self, out: &mut Transcript) {
        todo!("say the banner, then run one day")
    }
}

/// Starts a game: builds an engine, calls its `play`, and returns the engine.
pub fn run(phases: Vec<&'static str>, players: Players, out: &mut Transcript) -> Engine {
    todo!("build an engine, play it, and return it")
}
