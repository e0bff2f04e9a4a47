//! Step 6: having young.
//!
//! Chapter: docs/src/field/s06_animal_reproduce.md
//! Check:   cargo xtask check field/animal_reproduce

use rand::RngExt;

use crate::{Animal, Dice, Parameters};

impl Animal {
    /// A new, living animal of the same species, with a full lifespan.
    pub fn newborn(&self, parameters: &Parameters) -> Animal {
        Animal {
            lifespan: self.species.parameters(parameters).lifespan,
            dead: false,
            ..*self
        }
    }

    /// A newborn, with the reproduction probability of the species.
    /// An animal that is weak or dead never has one.
    pub fn reproduce(&self, parameters: &Parameters, dice: &mut Dice) -> Option<Animal> {
        let chance = self.species.parameters(parameters).reproduction;
        let is_lucky = dice.random_bool(chance.value());
        (is_lucky && !self.is_weak(parameters) && !self.is_dead()).then(|| self.newborn(parameters))
    }
}
