//! Step 4: the sheep, and an animal's life.
//!
//! Chapter: docs/src/field/s04_animal_life.md
//! Check:   cargo xtask check field/animal_life

use crate::{Animal, AnimalParameters, Colour, Level, Lifespan, Look, Parameters, Species};

/// The species that grazes.
pub struct Sheep;

impl Species for Sheep {
    /// The name is `sheep` and the letter `S`. The colour is yours to choose.
    fn look(&self) -> Look {
        Look {
            name: "sheep",
            letter: 'S',
            colour: Colour::Cyan,
        }
    }

    /// Just above grass.
    fn level(&self) -> Level {
        Level(Level::GRASS.0 + 1)
    }

    /// The part of `all` that is about sheep.
    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        let Parameters { sheep, .. } = *all;
        sheep
    }
}

impl Animal {
    /// A living animal, with the full lifespan of its species.
    pub fn new(species: &'static dyn Species, parameters: &Parameters) -> Self {
        let AnimalParameters { lifespan, .. } = species.parameters(parameters);
        Self {
            species,
            lifespan,
            dead: false,
        }
    }

    /// Whether it has starved or been eaten.
    pub fn is_dead(&self) -> bool {
        matches!(self, Self { dead: true, .. })
    }

    /// Whether its lifespan is at or below the weak level of its species.
    /// An endless lifespan is never weak.
    pub fn is_weak(&self, parameters: &Parameters) -> bool {
        let weak = 0..=self.species.parameters(parameters).weak_level;
        matches!(self.lifespan, Lifespan::Steps(left) if weak.contains(&left))
    }

    /// One step of time: it ages, and dies if its lifespan is then over. The dead stay dead.
    pub fn evolve(&mut self) {
        if let (false, Lifespan::Steps(left)) = (self.dead, &mut self.lifespan) {
            *left = left.saturating_sub(1);
            self.dead = *left == 0;
        }
    }
}
