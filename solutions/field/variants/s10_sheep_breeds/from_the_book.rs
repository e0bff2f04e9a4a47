//! Step 10, bonus: fast sheep and slow sheep.
//!
//! Chapter: docs/src/field/s10_sheep_breeds.md
//! Check:   cargo xtask check field/sheep_breeds

use rand::RngExt;

use crate::{AnimalParameters, Colour, Dice, Level, Look, Parameters, Position, Species};

enum Breed {
    Fast,
    Slow,
}

impl Species for Breed {
    fn look(&self) -> Look {
        let (name, letter, colour) = match self {
            Self::Fast => ("fast sheep", 'F', Colour::Cyan),
            Self::Slow => ("slow sheep", 'L', Colour::Blue),
        };
        Look {
            name,
            letter,
            colour,
        }
    }

    fn level(&self) -> Level {
        Level::SHEEP
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        let mut figures = all.sheep;
        match self {
            Self::Fast => figures.speed = figures.speed.saturating_mul(2),
            Self::Slow => figures.gain = figures.gain.saturating_mul(2),
        }
        figures
    }

    fn choose_target(
        &self,
        _from: Position,
        nearest_food: Option<Position>,
        dice: &mut Dice,
    ) -> Option<Position> {
        nearest_food.filter(|_| match self {
            Self::Fast => true,
            Self::Slow => dice.random_range(1..=6) > 3,
        })
    }
}

/// The species that this step lets into the field, in this order. Both eat grass,
/// and have the figures of sheep except as said here.
///
/// 1. `fast sheep`, letter `F`, has twice the speed.
/// 2. `slow sheep`, letter `L`, gains twice as much from a meal. In each step it has
///    one chance in two of staying put, and otherwise heads for the nearest food.
pub fn species() -> Vec<&'static dyn Species> {
    vec![&Breed::Fast, &Breed::Slow]
}
