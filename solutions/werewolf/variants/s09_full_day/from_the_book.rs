//! Step 9: a whole day in the village.
//!
//! Chapter: docs/src/werewolf/s09_full_day.md
//! Check:   cargo xtask check werewolf/full_day

use crate::s02_engine_loop::phases;
use crate::s04_players::exam_players;
use crate::s07_role_attach::Behaviors;
use crate::s08_role_behaviors::attach_behaviors;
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
    let Some(behavior) = behaviors.get(phase) else {
        return;
    };
    behavior.execute(engine, player, out);
}

/// The exam's whole program: takes the seven players (step 4), attaches their
/// behaviours (step 8), and runs a game (step 1) with the four phases (step 2).
pub fn exam(out: &mut Transcript) {
    let players = exam_players()
        .into_iter()
        .map(|(name, mut role)| {
            attach_behaviors(&mut *role);
            (name, role)
        })
        .collect();
    Engine::new(Vec::from(phases()), players).play(out);
}
