//! Step 8: the ninja.
//!
//! Chapter: docs/src/ants/s08_ninja_ant.md
//! Check:   cargo xtask check ants/ninja_ant

use crate::{AntKind, AntMaker, Context, Food, Place, Profile, maker};

/// Whether bees are stopped in `place`: it has an ant, whose kind blocks the path.
pub fn is_blocked(place: &Place) -> bool {
    place.ant.iter().any(|ant| ant.kind.blocks_path())
}

/// Blocks no bee. On its action, every bee in its place takes its damage.
#[derive(Default)]
pub struct NinjaAnt;

impl AntKind for NinjaAnt {
    /// `ninja`, symbol `N`: costs 6, armor 1, damage 1.
    fn profile(&self) -> Profile {
        Profile {
            name: "ninja",
            symbol: 'N',
            cost: Food(6),
            armor: 1,
            damage: 1,
        }
    }

    fn action(&mut self, context: &mut Context) {
        let Context { me, here, colony } = context;
        colony
            .bees_at(*here)
            .into_iter()
            .rev()
            .for_each(|id| colony.hurt_bee(id, me.damage));
    }

    fn blocks_path(&self) -> bool {
        false
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<NinjaAnt>]
}
