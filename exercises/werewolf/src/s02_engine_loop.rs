//! Step 2: the four phases of a day.
//!
//! Chapter: docs/src/werewolf/s02_engine_loop.md
//! Check:   cargo xtask check werewolf/engine_loop

use crate::{Phase, Transcript};

/// What the narrator says as each phase begins. Copy these, in this order:
///
/// ```text
/// Le village s'endort
/// La voyante se réveille et désigne un joueur dont elle veut découvrir le rôle
/// Les loups-garous se réveillent, se reconnaissent et désignent une nouvelle victime
/// C'est le matin, le village se réveille et ouvre les yeux
/// ```
pub fn phases() -> [&'static str; 4] {
    todo!("return the four sentences")
}

/// Goes through `sentences`, however many there are. For each, says
/// `Étape NUMBER : SENTENCE`, counting from 0, and then lets the players act
/// by calling `turns` with that phase and `out`.
pub fn play_phases(
    sentences: &[&str],
    out: &mut Transcript,
    turns: impl Fn(Phase, &mut Transcript),
) {
    todo!("announce each phase, then call `turns`")
}
