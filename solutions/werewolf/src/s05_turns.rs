//! Step 5: every player plays every phase.
//!
//! Chapter: docs/src/werewolf/s05_turns.md
//! Check:   cargo xtask check werewolf/turns

use crate::{Engine, Phase, Transcript};

impl Engine {
    /// Gives each of `self.players` one turn in `phase`, by calling `execute`
    /// on their role with this engine. The order of the players is free.
    pub fn play_turns(&self, phase: Phase, out: &mut Transcript) {
        // BEGIN ANSWER
        // A HashMap's order changes from run to run. Sorting is not required,
        // but it makes two transcripts easy to compare.
        let mut seats: Vec<_> = self.players.iter().collect();
        seats.sort_by_key(|&(name, _)| name);
        for (name, role) in seats {
            role.execute(self, phase, name, out);
        }
        // STUB todo!("let each player's role execute this phase")
        // END ANSWER
    }
}
