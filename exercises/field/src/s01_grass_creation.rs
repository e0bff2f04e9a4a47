//! Step 1: making grass.
//!
//! Chapter: docs/src/field/s01_grass_creation.md
//! Check:   cargo xtask check field/grass_creation

// Add `Lifespan` to the `use` line if you need it.
use crate::{BadProbability, Dice, Grass, Parameters, Probability};

impl Probability {
    /// `Probability(value)` for a value from 0 to 1, both included.
    /// For any other, NaN too, the error `BadProbability(value)`.
    pub fn new(value: f64) -> Result<Self, BadProbability> {
        todo!("check the value")
    }
}

impl Grass {
    /// Gives this grass its own chance to grow. A bad value changes nothing.
    pub fn set_probability(&mut self, value: f64) -> Result<(), BadProbability> {
        todo!("check the value, and keep it")
    }

    /// Makes the grass active, with the full lifespan that `parameters` gives now,
    /// even if it was active already. It keeps its own probability.
    pub fn activate(&mut self, parameters: &Parameters) {
        todo!("make the grass active, with a full lifespan")
    }

    /// Activates the grass, by chance: with its own probability if it has one,
    /// and otherwise with that of `parameters`. A failed draw changes nothing.
    /// Grass that is active already has its draw too.
    pub fn maybe_activate(&mut self, parameters: &Parameters, dice: &mut Dice) {
        todo!("choose the probability, draw, and maybe activate")
    }

    /// A grass that keeps `probability` as it is given. If `active`, it is activated.
    pub fn new(active: bool, probability: Option<Probability>, parameters: &Parameters) -> Self {
        todo!("build a grass, and activate it if asked")
    }

    /// The same, but chance decides whether it is active, as in `maybe_activate`.
    pub fn random(
        probability: Option<Probability>,
        parameters: &Parameters,
        dice: &mut Dice,
    ) -> Self {
        todo!("build an inactive grass, and give it its chance")
    }
}
