//! Step 5: eating and being eaten.
//!
//! Chapter: docs/src/field/s05_animal_eat.md
//! Check:   cargo xtask check field/animal_eat

use crate::{Animal, EatError, FieldElement, Level, Parameters};

impl FieldElement for Animal {
    /// The level of its species.
    fn level(&self) -> Level {
        todo!("ask the species")
    }

    /// An animal is active while it is alive.
    fn is_active(&self) -> bool {
        todo!("say whether the animal is alive")
    }

    /// An animal that is eaten dies.
    fn eaten(&mut self) {
        todo!("make the animal die")
    }
}

impl Animal {
    /// Whether it is alive, and `food` is active and exactly one level below it.
    /// No animal is at level 0, which is for grass.
    pub fn can_eat(&self, food: &dyn FieldElement) -> bool {
        todo!("check the eater and the food")
    }

    /// Eats `food`: the food is `eaten`, and the lifespan grows by the gain of
    /// the eater's species, with no upper limit.
    ///
    /// A dead animal gives `EatError::Dead`, whatever the food. A living one that
    /// cannot eat it gives `EatError::WrongFood`. An error changes nothing.
    pub fn eat(
        &mut self,
        food: &mut dyn FieldElement,
        parameters: &Parameters,
    ) -> Result<(), EatError> {
        todo!("refuse with the right error, or eat")
    }
}
