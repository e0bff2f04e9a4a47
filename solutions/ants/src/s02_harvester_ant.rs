//! Step 2: the harvester.
//!
//! Chapter: docs/src/ants/s02_harvester_ant.md
//! Check:   cargo xtask check ants/harvester_ant

// BEGIN ANSWER
use crate::s01_food_costs::harvester_profile;
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};
// STUB // Add `Food` to the `use` line.
// STUB use crate::s01_food_costs::harvester_profile;
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER

/// Brings in 1 food each turn.
#[derive(Default)]
pub struct HarvesterAnt;

impl AntKind for HarvesterAnt {
    fn profile(&self) -> Profile {
        harvester_profile()
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        context.colony.store(Food(1));
        // STUB todo!("add 1 to the colony's food")
        // END ANSWER
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HarvesterAnt>]
}
