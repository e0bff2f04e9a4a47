//! Step 9: a whole day in the village.
//!
//! Chapter: docs/src/werewolf/s09_full_day.md
//! Check:   cargo xtask check werewolf/full_day

// BEGIN ANSWER
use crate::s01_startup::run;
use crate::s02_engine_loop::phases;
use crate::s04_players::exam_players;
use crate::s07_role_attach::Behaviors;
use crate::s08_role_behaviors::attach_behaviors;
use crate::{Engine, Phase, Transcript};
// STUB // Add `use` lines for the functions of the earlier steps that you call.
// STUB use crate::s07_role_attach::Behaviors;
// STUB use crate::{Engine, Phase, Transcript};
// END ANSWER

/// Makes `player` execute the behaviour that `behaviors` holds for `phase`.
/// A gap, or a phase beyond the list, does nothing.
pub fn run_behavior(
    behaviors: &Behaviors,
    engine: &Engine,
    phase: Phase,
    player: &str,
    out: &mut Transcript,
) {
    // BEGIN ANSWER
    if let Some(behavior) = behaviors.get(phase) {
        behavior.execute(engine, player, out);
    }
    // STUB todo!("execute this phase's behaviour, if there is one")
    // END ANSWER
}

/// The whole program: takes the seven players (step 4), attaches their
/// behaviours (step 8), and runs a game (step 1) with the four phases (step 2).
pub fn exam(out: &mut Transcript) {
    // BEGIN ANSWER
    let mut players = exam_players();
    for role in players.values_mut() {
        attach_behaviors(role.as_mut());
    }
    run(phases().to_vec(), players, out);
    // STUB todo!("put the steps together")
    // END ANSWER
}
