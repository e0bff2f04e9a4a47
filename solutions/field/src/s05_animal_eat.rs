//! Step 5: eating and being eaten.
//!
//! Chapter: docs/src/field/s05_animal_eat.md
//! Check:   cargo xtask check field/animal_eat

use crate::{Animal, EatError, FieldElement, Level, Parameters};

impl FieldElement for Animal {
    /// The level of its species.
    fn level(&self) -> Level {
        // BEGIN ANSWER
        self.species.level()
        // STUB todo!("ask the species")
        // END ANSWER
    }

    /// An animal is active while it is alive.
    fn is_active(&self) -> bool {
        // BEGIN ANSWER
        !self.dead
        // STUB todo!("say whether the animal is alive")
        // END ANSWER
    }

    /// An animal that is eaten dies.
    fn eaten(&mut self) {
        // BEGIN ANSWER
        self.dead = true;
        // STUB todo!("make the animal die")
        // END ANSWER
    }
}

impl Animal {
    /// Whether it is alive, and `food` is active and exactly one level below it.
    /// No animal is at level 0, which is for grass.
    pub fn can_eat(&self, food: &dyn FieldElement) -> bool {
        // BEGIN ANSWER
        self.is_active() && food.is_active() && food.level().0 + 1 == self.level().0
        // STUB todo!("check the eater and the food")
        // END ANSWER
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
        // BEGIN ANSWER
        if self.dead {
            return Err(EatError::Dead);
        }
        if !self.can_eat(food) {
            return Err(EatError::WrongFood);
        }
        food.eaten();
        let gain = self.species.parameters(parameters).gain;
        self.lifespan.extend(gain);
        Ok(())
        // STUB todo!("refuse with the right error, or eat")
        // END ANSWER
    }
}
