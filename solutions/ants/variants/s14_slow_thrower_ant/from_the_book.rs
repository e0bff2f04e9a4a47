//! Step 14, bonus: the slow thrower.
//!
//! Chapter: docs/src/ants/s14_slow_thrower_ant.md
//! Check:   cargo xtask check ants/slow_thrower_ant

use crate::{AntKind, AntMaker, Bee, Context, Food, Profile, Slow, ThrowerAnt, maker};

/// Has a thrower's range. The bee that it hits is slowed for 3 of its turns from
/// now on, and keeps its count of skips.
#[derive(Default)]
pub struct SlowThrowerAnt;

impl AntKind for SlowThrowerAnt {
    /// `slow`, symbol `Z`: costs 4, armor 1, no damage.
    fn profile(&self) -> Profile {
        Profile {
            name: "slow",
            symbol: 'Z',
            cost: Food(4),
            armor: 1,
            damage: 0,
        }
    }

    fn action(&mut self, context: &mut Context) {
        let hit = context.throw(ThrowerAnt::RANGE);
        let Some(bee) = hit.and_then(|id| context.colony.bee_mut(id)) else {
            return;
        };
        bee.slow = Slow {
            turns_left: 3,
            ..bee.slow
        };
    }
}

/// Called once in each of a bee's turns: whether it skips its action.
///
/// A slowed bee uses up one of its `turns_left`. It skips, and counts that, unless it
/// has already skipped twice. The count returns to 0 when it acts or the slow ends.
pub fn skips_action(bee: &mut Bee) -> bool {
    let (is_skipped, turns_left, skips) = match (bee.slow.turns_left, bee.slow.skips) {
        (0, _) => (false, 0, 0),
        (left, 2..) => (false, left - 1, 0),
        (1, _) => (true, 0, 0),
        (left, skips) => (true, left - 1, skips + 1),
    };
    bee.slow = Slow { turns_left, skips };
    is_skipped
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<SlowThrowerAnt>]
}
