//! Step 1: the game starts.
//!
//! Chapter: docs/src/werewolf/s01_startup.md
//! Check:   cargo xtask check werewolf/startup

use crate::{Engine, Players, Transcript};

/// Says this one line in `out`: `---- démarrage du jeu ----`
pub fn banner(out: &mut Transcript) {
    // BEGIN ANSWER
    out.say("---- démarrage du jeu ----");
    // STUB todo!("say the banner")
    // END ANSWER
}

impl Engine {
    /// An engine that keeps these phases and players, and has played no day yet.
    pub fn new(phases: Vec<&'static str>, players: Players) -> Self {
        // BEGIN ANSWER
        Self {
            phases,
            players,
            days_played: 0,
        }
        // STUB todo!("build an Engine")
        // END ANSWER
    }

    /// Says the banner, then plays one day with the provided method `run_day`.
    pub fn play(&mut self, out: &mut Transcript) {
        // BEGIN ANSWER
        banner(out);
        self.run_day(out);
        // STUB todo!("say the banner, then run one day")
        // END ANSWER
    }
}

/// Starts a game: builds an engine, calls its `play`, and returns the engine.
pub fn run(phases: Vec<&'static str>, players: Players, out: &mut Transcript) -> Engine {
    // BEGIN ANSWER
    let mut engine = Engine::new(phases, players);
    engine.play(out);
    engine
    // STUB todo!("build an engine, play it, and return it")
    // END ANSWER
}
