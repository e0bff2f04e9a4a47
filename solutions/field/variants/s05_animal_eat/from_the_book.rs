//! Step 5: eating and being eaten.
//!
//! Chapter: docs/src/field/s05_animal_eat.md
//! Check:   cargo xtask check field/animal_eat

use crate::{Animal, EatError, FieldElement, Level, Lifespan, Parameters, Species};

impl FieldElement for Animal {
    /// The level of its species.
    fn level(&self) -> Level {
        Species::level(self.species)
    }

    /// An animal is active while it is alive.
    fn is_active(&self) -> bool {
        !self.dead
    }

    /// An animal that is eaten dies.
    fn eaten(&mut self) {
        self.lifespan = Lifespan::Steps(0);
        self.dead = true;
    }
}

impl Animal {
    /// Whether it is alive, and `food` is active and exactly one level below it.
    pub fn can_eat(&self, food: &dyn FieldElement) -> bool {
        let gap = i16::from(self.level().0) - i16::from(food.level().0);
        matches!((gap, food.is_active(), self.dead), (1, true, false))
    }

    /// Eats `food`: the food is `eaten`, and the lifespan grows by the gain of
    /// the eater's species, with no cap.
    ///
    /// A dead animal gives `EatError::Dead`, whatever the food. A living one that
    /// cannot eat it gives `EatError::WrongFood`. An error changes nothing.
    pub fn eat(
        &mut self,
        food: &mut dyn FieldElement,
        parameters: &Parameters,
    ) -> Result<(), EatError> {
        match (self.can_eat(food), self.dead) {
            (true, _) => {
                if let Lifespan::Steps(left) = self.lifespan {
                    let gain = self.species.parameters(parameters).gain;
                    self.lifespan = Lifespan::Steps(left.saturating_add(gain));
                }
                food.eaten();
                Ok(())
            }
            (false, false) => Err(EatError::WrongFood),
            (false, true) => Err(EatError::Dead),
        }
    }
}
