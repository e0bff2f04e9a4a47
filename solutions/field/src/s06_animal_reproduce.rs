//! Step 6: having young.
//!
//! Chapter: docs/src/field/s06_animal_reproduce.md
//! Check:   cargo xtask check field/animal_reproduce

use crate::{Animal, Dice, Parameters};

impl Animal {
    /// A new, living animal of the same species, with a full lifespan.
    pub fn newborn(&self, parameters: &Parameters) -> Animal {
        // BEGIN ANSWER
        Self::new(self.species, parameters)
        // STUB todo!("build an animal of the same species")
        // END ANSWER
    }

    /// A newborn, with the reproduction probability of the species.
    /// An animal that is weak or dead never has one.
    pub fn reproduce(&self, parameters: &Parameters, dice: &mut Dice) -> Option<Animal> {
        // BEGIN ANSWER
        if self.is_dead() || self.is_weak(parameters) {
            return None;
        }
        let chance = self.species.parameters(parameters).reproduction;
        chance.happens(dice).then(|| self.newborn(parameters))
        // STUB todo!("check the parent, then draw")
        // END ANSWER
    }
}
