//! Step 9: a whole day in the village.
//!
//! Chapter: docs/src/werewolf/s09_full_day.md
//! Check:   cargo xtask check werewolf/full_day

// Add `use` lines for the functions of the earlier steps that you call.
use crate::s07_role_attach::Behaviors;
use crate::{Engine, Phase, Transcript};

/// Makes `player` execute the behaviour that `behaviors` holds for `phase`.
/// A gap, or a phase beyond the list, does nothing.
pub fn run_behavior(
    behaviors: &Behaviors,
    engine: &Engine,
    phase: Phase,
    player: &str,
    out: &mut Transcript,
) {
    todo!("execute this phase's behaviour, if there is one")
}

/// The whole program: takes the seven players (step 4), attaches their
/// behaviours (step 8), and runs a game (step 1) with the four phases (step 2).
pub fn exam(out: &mut Transcript) {
    todo!("put the steps together")
}
