//! Step 4: the sheep, and an animal's life.
//!
//! Chapter: docs/src/field/s04_animal_life.md
//! Check:   cargo xtask check field/animal_life

// Add `Colour` and `Lifespan` to the `use` line.
use crate::{Animal, AnimalParameters, Level, Look, Parameters, Species};

/// The species that eats grass.
pub struct Sheep;

impl Species for Sheep {
    /// The name is `sheep` and the letter `S`. The colour is yours to choose.
    fn look(&self) -> Look {
        todo!("describe a sheep")
    }

    /// Just above grass.
    fn level(&self) -> Level {
        todo!("return the level of sheep")
    }

    /// The part of `all` that is about sheep.
    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        todo!("pick the parameters of sheep")
    }
}

impl Animal {
    /// A living animal, with the full lifespan of its species.
    pub fn new(species: &'static dyn Species, parameters: &Parameters) -> Self {
        todo!("build a living animal")
    }

    /// Whether it has starved or been eaten.
    pub fn is_dead(&self) -> bool {
        todo!("say whether the animal is dead")
    }

    /// Whether its lifespan is at or below the weak level of its species.
    /// An endless lifespan is never weak. Whether it is dead plays no part.
    pub fn is_weak(&self, parameters: &Parameters) -> bool {
        todo!("compare the lifespan with the weak level")
    }

    /// One step of time: it ages, and dies if its lifespan is then over. The dead stay dead.
    pub fn evolve(&mut self) {
        todo!("age, and maybe die")
    }
}
