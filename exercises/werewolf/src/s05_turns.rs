//! Step 5: every player plays every phase.
//!
//! Chapter: docs/src/werewolf/s05_turns.md
//! Check:   cargo xtask check werewolf/turns

use crate::{Engine, Phase, Transcript};

impl Engine {
    /// Gives each of `self.players` one turn in `phase`, by calling `execute`
    /// on their role with this engine. The order of the players is free.
    pub fn play_turns(&self, phase: Phase, out: &mut Transcript) {
        todo!("let each player's role execute this phase")
    }
}
