//! Step 4: the sheep, and an animal's life.
//!
//! Chapter: docs/src/field/s04_animal_life.md
//! Check:   cargo xtask check field/animal_life

// BEGIN ANSWER
use crate::{Animal, AnimalParameters, Colour, Level, Lifespan, Look, Parameters, Species};
// STUB // Add `Colour` and `Lifespan` to the `use` line.
// STUB use crate::{Animal, AnimalParameters, Level, Look, Parameters, Species};
// END ANSWER

/// The species that eats grass.
pub struct Sheep;

impl Species for Sheep {
    /// The name is `sheep` and the letter `S`. The colour is yours to choose.
    fn look(&self) -> Look {
        // BEGIN ANSWER
        Look {
            name: "sheep",
            letter: 'S',
            colour: Colour::Plain,
        }
        // STUB todo!("describe a sheep")
        // END ANSWER
    }

    /// Just above grass.
    fn level(&self) -> Level {
        // BEGIN ANSWER
        Level::SHEEP
        // STUB todo!("return the level of sheep")
        // END ANSWER
    }

    /// The part of `all` that is about sheep.
    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        // BEGIN ANSWER
        all.sheep
        // STUB todo!("pick the parameters of sheep")
        // END ANSWER
    }
}

impl Animal {
    /// A living animal, with the full lifespan of its species.
    pub fn new(species: &'static dyn Species, parameters: &Parameters) -> Self {
        // BEGIN ANSWER
        Self {
            species,
            lifespan: species.parameters(parameters).lifespan,
            dead: false,
        }
        // STUB todo!("build a living animal")
        // END ANSWER
    }

    /// Whether it has starved or been eaten.
    pub fn is_dead(&self) -> bool {
        // BEGIN ANSWER
        self.dead
        // STUB todo!("say whether the animal is dead")
        // END ANSWER
    }

    /// Whether its lifespan is at or below the weak level of its species.
    /// An endless lifespan is never weak. Whether it is dead plays no part.
    pub fn is_weak(&self, parameters: &Parameters) -> bool {
        // BEGIN ANSWER
        match self.lifespan {
            Lifespan::Steps(left) => left <= self.species.parameters(parameters).weak_level,
            Lifespan::Endless => false,
        }
        // STUB todo!("compare the lifespan with the weak level")
        // END ANSWER
    }

    /// One step of time: it ages, and dies if its lifespan is then over. The dead stay dead.
    pub fn evolve(&mut self) {
        // BEGIN ANSWER
        self.lifespan.age();
        if self.lifespan.is_over() {
            self.dead = true;
        }
        // STUB todo!("age, and maybe die")
        // END ANSWER
    }
}
