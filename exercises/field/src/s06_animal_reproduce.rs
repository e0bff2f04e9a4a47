//! Step 6: having young.
//!
//! Chapter: docs/src/field/s06_animal_reproduce.md
//! Check:   cargo xtask check field/animal_reproduce

use crate::{Animal, Dice, Parameters};

impl Animal {
    /// A new, living animal of the same species, with a full lifespan.
    pub fn newborn(&self, parameters: &Parameters) -> Animal {
        todo!("build an animal of the same species")
    }

    /// A newborn, with the reproduction probability of the species.
    /// An animal that is weak or dead never has one.
    pub fn reproduce(&self, parameters: &Parameters, dice: &mut Dice) -> Option<Animal> {
        todo!("check the parent, then draw")
    }
}
