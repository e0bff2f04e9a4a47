//! Step 3: what all roles have in common.
//!
//! Chapter: docs/src/werewolf/s03_role.md
//! Check:   cargo xtask check werewolf/role

use crate::s07_role_attach::Behaviors;
use crate::s09_full_day::run_behavior;
use crate::{Card, Engine, Phase, Transcript};

/// A part that a player can play. Step 4 implements it for the four roles.
pub trait Role {
    /// Which role this is.
    fn card(&self) -> Card;

    /// What this role does in each phase.
    fn behaviors(&self) -> &Behaviors;

    /// The same list, as a mutable reference.
    fn behaviors_mut(&mut self) -> &mut Behaviors;

    /// One player's turn. Says `  PLAYER joue l'étape PHASE`, which starts with
    /// two spaces, and then calls `act` once, with the same arguments.
    fn execute(&self, engine: &Engine, phase: Phase, player: &str, out: &mut Transcript) {
        // BEGIN ANSWER
        out.say(format!("  {player} joue l'étape {phase}"));
        self.act(engine, phase, player, out);
        // STUB todo!("announce the turn, then act")
        // END ANSWER
    }

    /// What the role does with its turn. Already written: it leads to step 9.
    fn act(&self, engine: &Engine, phase: Phase, player: &str, out: &mut Transcript) {
        run_behavior(self.behaviors(), engine, phase, player, out);
    }
}
