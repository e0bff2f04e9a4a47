//! Step 13, bonus: short and long throwers.
//!
//! Chapter: docs/src/ants/s13_short_long_throwers.md
//! Check:   cargo xtask check ants/short_long_throwers

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Context, Food, Profile, maker};
// STUB // Write the two ants here, with their `use` lines.
// STUB use crate::AntMaker;
// END ANSWER
// BEGIN ANSWER

#[derive(Default)]
struct ShortThrowerAnt;

impl AntKind for ShortThrowerAnt {
    fn profile(&self) -> Profile {
        Profile::new("short", 'C', Food(3), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        context.throw(0..=2);
    }
}

#[derive(Default)]
struct LongThrowerAnt;

impl AntKind for LongThrowerAnt {
    fn profile(&self) -> Profile {
        Profile::new("long", 'L', Food(3), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        context.throw(4..=usize::MAX);
    }
}
// END ANSWER

/// The kinds that this step adds to the game, in this order. Both cost 3, and have
/// armor 1 and damage 1.
///
/// 1. `short`, symbol `C`, throws at a distance of 0 to 2.
/// 2. `long`, symbol `L`, throws from a distance of 4 to the end of its tunnel.
pub fn ants() -> Vec<AntMaker> {
    // BEGIN ANSWER
    vec![maker::<ShortThrowerAnt>, maker::<LongThrowerAnt>]
    // STUB todo!("declare the two throwers, and return their makers")
    // END ANSWER
}
