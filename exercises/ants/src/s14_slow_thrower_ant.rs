//! Step 14, bonus: the slow thrower.
//!
//! Chapter: docs/src/ants/s14_slow_thrower_ant.md
//! Check:   cargo xtask check ants/slow_thrower_ant

// Add `Food` and `ThrowerAnt` to the `use` line.
use crate::{AntKind, AntMaker, Bee, Context, Profile, maker};

/// Has a thrower's range. The bee that it hits is slowed for 3 of its turns from
/// now on, and keeps its count of skips.
#[derive(Default)]
pub struct SlowThrowerAnt;

impl AntKind for SlowThrowerAnt {
    /// `slow`, symbol `Z`: costs 4, armor 1, no damage.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("throw, and slow the bee that is hit")
    }
}

/// Called once in each of a bee's turns: whether it skips its action.
/// From step 15 on, a turn in which it is stunned does not count.
///
/// A slowed bee uses up one of its `turns_left`. It skips, and counts that, unless it
/// has already skipped twice. The count returns to 0 when it acts or the slow ends.
pub fn skips_action(bee: &mut Bee) -> bool {
    todo!("update the bee's `slow`, and answer")
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<SlowThrowerAnt>]
}
