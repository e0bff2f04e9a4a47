//! Step 8: the wolf.
//!
//! Chapter: docs/src/field/s08_wolf.md
//! Check:   cargo xtask check field/wolf

// BEGIN ANSWER
use crate::{AnimalParameters, Colour, Level, Look, Parameters, Species};
// STUB // Write the struct `Wolf` here, and its whole `impl Species` block, with their `use` lines.
// STUB use crate::Species;
// END ANSWER
// BEGIN ANSWER

struct Wolf;

impl Species for Wolf {
    fn look(&self) -> Look {
        Look {
            name: "wolf",
            letter: 'W',
            colour: Colour::Red,
        }
    }

    fn level(&self) -> Level {
        Level::WOLF
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        all.wolf
    }
}
// END ANSWER

/// The species that this step lets into the field: the wolf. Its name is `wolf`
/// and its letter `W`. It is one level above sheep, and has the parameters `all.wolf`.
pub fn species() -> Vec<&'static dyn Species> {
    // BEGIN ANSWER
    vec![&Wolf]
    // STUB todo!("declare the wolf, and return a list that holds it")
    // END ANSWER
}
