//! Step 4: the hungry ant.
//!
//! Chapter: docs/src/ants/s04_hungry_ant.md
//! Check:   cargo xtask check ants/hungry_ant

use crate::{AntKind, AntMaker, BeeId, Context, Food, Profile, maker};

/// Eats a random bee in its own place, whatever its armor, and then skips its
/// next 3 actions. With no bee to eat, it stays ready.
#[derive(Default)]
pub struct HungryAnt {
    /// One entry for each action that the last meal still takes.
    courses: Vec<BeeId>,
}

impl AntKind for HungryAnt {
    /// `hungry`, symbol `U`: costs 4, armor 1, no damage.
    fn profile(&self) -> Profile {
        Profile {
            name: "hungry",
            symbol: 'U',
            cost: Food(4),
            armor: 1,
            damage: 0,
        }
    }

    fn action(&mut self, context: &mut Context) {
        if self.courses.pop().is_some() {
            return;
        }
        let Some(id) = context.colony.random_bee(context.here) else {
            return;
        };
        let armor = context.colony.bee_mut(id).map_or(0, |bee| bee.armor);
        context.colony.hurt_bee(id, armor);
        self.courses = vec![id; 3];
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HungryAnt>]
}
