//! Step 2: grass withers and grows back.
//!
//! Chapter: docs/src/field/s02_grass_evolve.md
//! Check:   cargo xtask check field/grass_evolve

use crate::{Dice, Grass, Parameters};

impl Grass {
    /// One step of time.
    ///
    /// First, active grass ages, and turns inactive if its lifespan is then over.
    /// Second, grass that is inactive, even since a moment ago, has its chance to grow.
    pub fn evolve(&mut self, parameters: &Parameters, dice: &mut Dice) {
        todo!("age, wither, and maybe grow back")
    }
}
