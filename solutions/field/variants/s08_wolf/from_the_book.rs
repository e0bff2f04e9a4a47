//! Step 8: the wolf.
//!
//! Chapter: docs/src/field/s08_wolf.md
//! Check:   cargo xtask check field/wolf

use crate::{AnimalParameters, Colour, Level, Look, Parameters, Species};

struct Wolf {
    look: Look,
}

static WOLF: Wolf = Wolf {
    look: Look {
        name: "wolf",
        letter: 'W',
        colour: Colour::Yellow,
    },
};

impl Species for Wolf {
    fn look(&self) -> Look {
        self.look
    }

    fn level(&self) -> Level {
        Level(Level::SHEEP.0 + 1)
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        all.wolf
    }
}

/// The species that this step lets into the field: the wolf. Its name is `wolf`
/// and its letter `W`. It is one level above sheep, and has the figures `all.wolf`.
pub fn species() -> Vec<&'static dyn Species> {
    vec![&WOLF]
}
