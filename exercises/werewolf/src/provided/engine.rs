use std::collections::HashMap;

use super::Transcript;
use crate::s02_engine_loop::play_phases;
use crate::s03_role::Role;

/// Each player's name, with the role that they play.
pub type Players = HashMap<String, Box<dyn Role>>;

/// The state of a game. Steps 1 and 5 add methods to it.
#[derive(Debug)]
pub struct Engine {
    /// What the narrator says as each phase begins, in order.
    pub phases: Vec<&'static str>,
    /// Who sits at the table.
    pub players: Players,
    /// How many days have been played.
    pub days_played: u32,
}

impl Engine {
    /// Plays one day: the phases of step 2, and in each the turns of step 5.
    pub fn run_day(&mut self, out: &mut Transcript) {
        out.start_day();
        // Skipping what is empty lets the first steps run before the later ones are written.
        if !self.phases.is_empty() {
            play_phases(&self.phases, out, |phase, out| {
                if !self.players.is_empty() {
                    self.play_turns(phase, out);
                }
            });
        }
        self.days_played += 1;
    }
}
