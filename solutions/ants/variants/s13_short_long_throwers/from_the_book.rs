//! Step 13, bonus: short and long throwers.
//!
//! Chapter: docs/src/ants/s13_short_long_throwers.md
//! Check:   cargo xtask check ants/short_long_throwers

use crate::{AntKind, AntMaker, Context, Food, Profile, maker};

#[derive(Default)]
struct Ranged<const IS_LONG: bool>;

impl<const IS_LONG: bool> AntKind for Ranged<IS_LONG> {
    fn profile(&self) -> Profile {
        let (name, symbol) = if IS_LONG {
            ("long", 'L')
        } else {
            ("short", 'C')
        };
        Profile {
            name,
            symbol,
            cost: Food(3),
            armor: 1,
            damage: 1,
        }
    }

    fn action(&mut self, context: &mut Context) {
        let (near, far) = if IS_LONG {
            (4, context.colony.layout().length)
        } else {
            (0, 2)
        };
        for distance in near..=far {
            if context.throw(distance..=distance).is_some() {
                break;
            }
        }
    }
}

/// The kinds that this step adds to the game, in this order. Both cost 3, and have
/// armor 1 and damage 1.
///
/// 1. `short`, symbol `C`, throws at a distance of 0 to 2.
/// 2. `long`, symbol `L`, throws from a distance of 4 to the end of its tunnel.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<Ranged<false>>, maker::<Ranged<true>>]
}
