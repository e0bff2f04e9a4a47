//! Step 14, bonus: the slow thrower.
//!
//! Chapter: docs/src/ants/s14_slow_thrower_ant.md
//! Check:   cargo xtask check ants/slow_thrower_ant

// BEGIN ANSWER
use crate::{AntKind, AntMaker, Bee, Context, Food, Profile, ThrowerAnt, maker};
// STUB // Add `Food` and `ThrowerAnt` to the `use` line.
// STUB use crate::{AntKind, AntMaker, Bee, Context, Profile, maker};
// END ANSWER
// BEGIN ANSWER

const SLOWED_TURNS: u32 = 3;
const MOST_SKIPS: u32 = 2;
// END ANSWER

/// Has a thrower's range. The bee that it hits is slowed for 3 of its turns from
/// now on, and keeps its count of skips.
#[derive(Default)]
pub struct SlowThrowerAnt;

impl AntKind for SlowThrowerAnt {
    /// `slow`, symbol `Z`: costs 4, armor 1, no damage.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("slow", 'Z', Food(4), 1)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        let hit = context.throw(ThrowerAnt::RANGE);
        if let Some(bee) = hit.and_then(|id| context.colony.bee_mut(id)) {
            bee.slow.turns_left = SLOWED_TURNS;
        }
        // STUB todo!("throw, and slow the bee that is hit")
        // END ANSWER
    }
}

/// Called once in each of a bee's turns: whether it skips its action.
/// From step 15 on, a turn in which it is stunned does not count.
///
/// A slowed bee uses up one of its `turns_left`. It skips, and counts that, unless it
/// has already skipped twice. The count returns to 0 when it acts or the slow ends.
pub fn skips_action(bee: &mut Bee) -> bool {
    // BEGIN ANSWER
    let slow = &mut bee.slow;
    if slow.turns_left == 0 {
        return false;
    }
    slow.turns_left -= 1;
    let is_skipping = slow.skips < MOST_SKIPS;
    if is_skipping && slow.turns_left > 0 {
        slow.skips += 1;
    } else {
        slow.skips = 0;
    }
    is_skipping
    // STUB todo!("update the bee's `slow`, and answer")
    // END ANSWER
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<SlowThrowerAnt>]
}
