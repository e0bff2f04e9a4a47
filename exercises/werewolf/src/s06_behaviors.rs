//! Step 6: the things that a role can do.
//!
//! Chapter: docs/src/werewolf/s06_behaviors.md
//! Check:   cargo xtask check werewolf/behaviors
//!
//! Every line that a behaviour says starts with four spaces.

use crate::{Engine, Transcript};

/// One action that a player can take in some phase.
pub trait Behavior {
    /// Makes `player` take the action. `engine` is the way to the other players.
    fn execute(&self, engine: &Engine, player: &str, out: &mut Transcript);
}

/// Says `    PLAYER ACTION`, whatever the action is.
pub struct Narration {
    /// What the player does, such as `ronfle`.
    pub action: String,
}

impl Behavior for Narration {
    fn execute(&self, _engine: &Engine, player: &str, out: &mut Transcript) {
        todo!("say the player's name and this narration's action")
    }
}

/// Says `    PLAYER regarde la carte de l'un des joueurs`.
pub struct FortuneTellerBehavior;

impl Behavior for FortuneTellerBehavior {
    fn execute(&self, _engine: &Engine, player: &str, out: &mut Transcript) {
        todo!("say what the fortune teller does")
    }
}

/// Says `    PLAYER observe les loups garous discrètement`.
pub struct LittleGirlBehavior;

impl Behavior for LittleGirlBehavior {
    fn execute(&self, _engine: &Engine, player: &str, out: &mut Transcript) {
        todo!("say what the little girl does")
    }
}

/// Says `    PLAYER discute avec les autres joueurs pour désigner un loup garou`.
pub struct PeasantBehavior;

impl Behavior for PeasantBehavior {
    fn execute(&self, _engine: &Engine, player: &str, out: &mut Transcript) {
        todo!("say what a peasant does")
    }
}

/// Says `    PLAYER désigne une victime`.
pub struct WereWolfBehavior;

impl Behavior for WereWolfBehavior {
    fn execute(&self, _engine: &Engine, player: &str, out: &mut Transcript) {
        todo!("say what a werewolf does")
    }
}
