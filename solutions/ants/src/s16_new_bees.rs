//! Step 16, bonus: new kinds of bee.
//!
//! Chapter: docs/src/ants/s16_new_bees.md
//! Check:   cargo xtask check ants/new_bees

// BEGIN ANSWER
use crate::{Bee, BeeAction, BeeKind, Hive, Turn};
// STUB // Write the two kinds of bee here, with their `use` lines.
// STUB use crate::{Bee, Hive};
// END ANSWER
// BEGIN ANSWER

struct Wasp;

impl BeeKind for Wasp {
    fn name(&self) -> &'static str {
        "wasp"
    }

    fn symbol(&self) -> char {
        'V'
    }

    fn decide(&mut self, is_blocked: bool) -> BeeAction {
        if is_blocked {
            BeeAction::Sting(2)
        } else {
            BeeAction::Fly
        }
    }
}

#[derive(Default)]
struct Dodger {
    has_dodged: bool,
}

impl BeeKind for Dodger {
    fn name(&self) -> &'static str {
        "dodger"
    }

    fn symbol(&self) -> char {
        'D'
    }

    fn decide(&mut self, is_blocked: bool) -> BeeAction {
        if !is_blocked {
            return BeeAction::Fly;
        }
        if self.has_dodged {
            return BeeAction::Sting(1);
        }
        self.has_dodged = true;
        BeeAction::Fly
    }
}
// END ANSWER

/// A `wasp`, symbol `V`, with armor 3. It is a bee whose sting takes 2 armor.
pub fn wasp() -> Bee {
    // BEGIN ANSWER
    Bee::new(Wasp, 3)
    // STUB todo!("declare the wasp, and make one")
    // END ANSWER
}

/// A `dodger`, symbol `D`, with armor 2. The first time that it is blocked, it flies
/// on. From then on it is an ordinary bee.
pub fn dodger() -> Bee {
    // BEGIN ANSWER
    Bee::new(Dodger::default(), 2)
    // STUB todo!("declare the dodger, and make one")
    // END ANSWER
}

/// The hive of `--hive swarm`. Its waves are yours to choose. It has at least one
/// wasp and one dodger, and all its bees enter by turn 100.
pub fn swarm() -> Hive {
    // BEGIN ANSWER
    let mut hive = Hive::full();
    for (wasp_turn, dodger_turn) in [(6, 8), (10, 12), (15, 17)] {
        hive.add(Turn(wasp_turn), wasp());
        hive.add(Turn(dodger_turn), dodger());
    }
    hive
    // STUB todo!("build a hive")
    // END ANSWER
}
