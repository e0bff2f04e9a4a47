//! Step 9, bonus: something that hunts wolves.
//!
//! Chapter: docs/src/field/s09_predator.md
//! Check:   cargo xtask check field/predator

use crate::{AnimalParameters, Colour, Level, Lifespan, Look, Parameters, Probability, Species};

struct Dragon;

impl Species for Dragon {
    fn look(&self) -> Look {
        Look {
            name: "old dragon",
            letter: 'D',
            colour: Colour::Magenta,
        }
    }

    fn level(&self) -> Level {
        Level(3)
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        AnimalParameters {
            head_count: 1,
            lifespan: Lifespan::Endless,
            weak_level: 0,
            gain: 0,
            speed: all.wolf.speed.saturating_add(1),
            reproduction: Probability::percent(0),
        }
    }
}

/// The species that this step lets into the field: one predator of wolves.
///
/// Its name and letter are yours to choose, but not those of the sheep or the wolf.
/// It is always one pace faster than wolves, and at least one is let in.
/// Its other figures are yours too.
pub fn species() -> Vec<&'static dyn Species> {
    vec![&Dragon]
}
