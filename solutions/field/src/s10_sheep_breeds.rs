//! Step 10, bonus: fast sheep and slow sheep.
//!
//! Chapter: docs/src/field/s10_sheep_breeds.md
//! Check:   cargo xtask check field/sheep_breeds

// BEGIN ANSWER
use crate::{
    AnimalParameters, Colour, Dice, Level, Look, Parameters, Position, Probability, Species,
};
// STUB // Write the two breeds here, with their `use` lines.
// STUB use crate::Species;
// END ANSWER
// BEGIN ANSWER

struct FastSheep;

impl Species for FastSheep {
    fn look(&self) -> Look {
        Look {
            name: "fast sheep",
            letter: 'F',
            colour: Colour::Cyan,
        }
    }

    fn level(&self) -> Level {
        Level::SHEEP
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        AnimalParameters {
            speed: all.sheep.speed * 2,
            ..all.sheep
        }
    }
}

struct SlowSheep;

impl Species for SlowSheep {
    fn look(&self) -> Look {
        Look {
            name: "slow sheep",
            letter: 'L',
            colour: Colour::Magenta,
        }
    }

    fn level(&self) -> Level {
        Level::SHEEP
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        AnimalParameters {
            gain: all.sheep.gain * 2,
            ..all.sheep
        }
    }

    fn choose_target(
        &self,
        _from: Position,
        nearest_food: Option<Position>,
        dice: &mut Dice,
    ) -> Option<Position> {
        nearest_food.filter(|_| Probability::percent(50).happens(dice))
    }
}
// END ANSWER

/// The species that this step lets into the field, in this order. Both eat grass,
/// and have the parameters of sheep except as said here.
///
/// 1. `fast sheep`, letter `F`, has twice the speed.
/// 2. `slow sheep`, letter `L`, gains twice as much from a meal. In each step it has
///    one chance in two of not moving, and otherwise goes towards the nearest food.
pub fn species() -> Vec<&'static dyn Species> {
    // BEGIN ANSWER
    vec![&FastSheep, &SlowSheep]
    // STUB todo!("declare the two breeds, and return them")
    // END ANSWER
}
