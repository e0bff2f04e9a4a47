//! Step 2: grass withers and grows back.
//!
//! Chapter: docs/src/field/s02_grass_evolve.md
//! Check:   cargo xtask check field/grass_evolve

use crate::{Dice, Grass, Lifespan, Parameters};

impl Grass {
    /// One step of time.
    ///
    /// First, active grass ages, and turns inactive if its lifespan is then over.
    /// Second, grass that is inactive, even since a moment ago, has its chance to grow.
    pub fn evolve(&mut self, parameters: &Parameters, dice: &mut Dice) {
        match (self.active, self.lifespan) {
            (true, Lifespan::Endless) => {}
            (true, Lifespan::Steps(left @ 2..)) => self.lifespan = Lifespan::Steps(left - 1),
            _ => *self = Self::random(self.probability, parameters, dice),
        }
    }
}
