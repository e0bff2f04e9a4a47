//! Step 5: the fire ant.
//!
//! Chapter: docs/src/ants/s05_fire_ant.md
//! Check:   cargo xtask check ants/fire_ant

use crate::{AntKind, AntMaker, Context, Food, Profile, maker};

/// Does nothing while it lives. When it dies, every bee in its place takes its
/// damage, as that is at the time.
#[derive(Default)]
pub struct FireAnt;

impl AntKind for FireAnt {
    /// `fire`, symbol `F`: costs 4, armor 1, damage 3.
    fn profile(&self) -> Profile {
        Profile {
            name: "fire",
            symbol: 'F',
            cost: Food(4),
            armor: 1,
            damage: 3,
        }
    }

    fn action(&mut self, _context: &mut Context) {}

    fn on_death(&mut self, context: &mut Context) {
        let mut ids = context.colony.bees_at(context.here);
        while let Some(id) = ids.pop() {
            context.colony.hurt_bee(id, context.me.damage);
        }
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<FireAnt>]
}
