//! Step 7: the scuba thrower.
//!
//! Chapter: docs/src/ants/s07_scuba_thrower_ant.md
//! Check:   cargo xtask check ants/scuba_thrower_ant

use crate::{AntKind, AntMaker, Context, Food, Profile, ThrowerAnt, maker};

/// A thrower that is watersafe.
#[derive(Default)]
pub struct ScubaThrowerAnt {}

impl AntKind for ScubaThrowerAnt {
    /// `scuba`, symbol `S`: costs 5, armor 1, damage 1.
    fn profile(&self) -> Profile {
        Profile {
            name: "scuba",
            symbol: 'S',
            cost: Food(5),
            ..ThrowerAnt.profile()
        }
    }

    fn action(&mut self, context: &mut Context) {
        context.throw(ThrowerAnt::RANGE);
    }

    fn is_watersafe(&self) -> bool {
        true
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<ScubaThrowerAnt>]
}
