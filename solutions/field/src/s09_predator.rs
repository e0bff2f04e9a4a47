//! Step 9, bonus: something that hunts wolves.
//!
//! Chapter: docs/src/field/s09_predator.md
//! Check:   cargo xtask check field/predator

// BEGIN ANSWER
use crate::{AnimalParameters, Colour, Level, Lifespan, Look, Parameters, Species};
// STUB // Write your predator here, with its `use` lines.
// STUB use crate::Species;
// END ANSWER
// BEGIN ANSWER

struct Bear;

impl Species for Bear {
    fn look(&self) -> Look {
        Look {
            name: "bear",
            letter: 'B',
            colour: Colour::Yellow,
        }
    }

    fn level(&self) -> Level {
        Level(Level::WOLF.0 + 1)
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        AnimalParameters {
            head_count: 2,
            lifespan: Lifespan::Steps(30),
            weak_level: 40,
            speed: all.wolf.speed + 1,
            ..all.wolf
        }
    }
}
// END ANSWER

/// The species that this step lets into the field: one predator of wolves.
///
/// Its name and letter are yours to choose, but not those of the sheep or the wolf.
/// It is always one pace faster than wolves, and at least one is let in,
/// even with a single wolf. You choose its other parameters.
pub fn species() -> Vec<&'static dyn Species> {
    // BEGIN ANSWER
    vec![&Bear]
    // STUB todo!("declare a predator, and return a list that holds it")
    // END ANSWER
}
