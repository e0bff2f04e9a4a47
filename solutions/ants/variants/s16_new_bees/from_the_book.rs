//! Step 16, bonus: new kinds of bee.
//!
//! Chapter: docs/src/ants/s16_new_bees.md
//! Check:   cargo xtask check ants/new_bees

use crate::{Bee, BeeAction, BeeKind, Hive, Turn};

enum Kind {
    Wasp,
    FreshDodger,
    SpentDodger,
}

impl BeeKind for Kind {
    fn name(&self) -> &'static str {
        match self {
            Self::Wasp => "wasp",
            Self::FreshDodger | Self::SpentDodger => "dodger",
        }
    }

    fn symbol(&self) -> char {
        match self {
            Self::Wasp => 'V',
            Self::FreshDodger | Self::SpentDodger => 'D',
        }
    }

    fn decide(&mut self, is_blocked: bool) -> BeeAction {
        match (is_blocked, &*self) {
            (false, _) => BeeAction::Fly,
            (true, Self::Wasp) => BeeAction::Sting(2),
            (true, Self::SpentDodger) => BeeAction::Sting(1),
            (true, Self::FreshDodger) => {
                *self = Self::SpentDodger;
                BeeAction::Fly
            }
        }
    }
}

/// A `wasp`, symbol `V`, with armor 3. It is a bee whose sting takes 2 armor.
pub fn wasp() -> Bee {
    Bee::new(Kind::Wasp, 3)
}

/// A `dodger`, symbol `D`, with armor 2. The first time that it is blocked, it flies
/// on. From then on it is an ordinary bee.
pub fn dodger() -> Bee {
    Bee::new(Kind::FreshDodger, 2)
}

/// The hive of `--hive swarm`. Its waves are yours to choose. It has at least one
/// wasp and one dodger, and all its bees enter by turn 100.
pub fn swarm() -> Hive {
    [(100, wasp()), (0, dodger())]
        .into_iter()
        .fold(Hive::test(), |mut hive, (turn, bee)| {
            hive.add(Turn(turn), bee);
            hive
        })
}
