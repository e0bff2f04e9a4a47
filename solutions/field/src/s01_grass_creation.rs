//! Step 1: making grass.
//!
//! Chapter: docs/src/field/s01_grass_creation.md
//! Check:   cargo xtask check field/grass_creation

// BEGIN ANSWER
use crate::{BadProbability, Dice, Grass, Lifespan, Parameters, Probability};
// STUB // Add `Lifespan` to the `use` line if you need it.
// STUB use crate::{BadProbability, Dice, Grass, Parameters, Probability};
// END ANSWER

impl Probability {
    /// `Probability(value)` for a value from 0 to 1, both included.
    /// For any other, NaN too, the error `BadProbability(value)`.
    pub fn new(value: f64) -> Result<Self, BadProbability> {
        // BEGIN ANSWER
        // NaN is in no range.
        if (0.0..=1.0).contains(&value) {
            Ok(Self(value))
        } else {
            Err(BadProbability(value))
        }
        // STUB todo!("check the value")
        // END ANSWER
    }
}

impl Grass {
    /// Gives this grass its own chance to grow. A bad value changes nothing.
    pub fn set_probability(&mut self, value: f64) -> Result<(), BadProbability> {
        // BEGIN ANSWER
        self.probability = Some(Probability::new(value)?);
        Ok(())
        // STUB todo!("check the value, and keep it")
        // END ANSWER
    }

    /// Makes the grass active, with the full lifespan that `parameters` gives now,
    /// even if it was active already. It keeps its own probability.
    pub fn activate(&mut self, parameters: &Parameters) {
        // BEGIN ANSWER
        self.active = true;
        self.lifespan = parameters.grass.lifespan;
        // STUB todo!("make the grass active, with a full lifespan")
        // END ANSWER
    }

    /// Activates the grass, by chance: with its own probability if it has one,
    /// and otherwise with that of `parameters`. A failed draw changes nothing.
    /// Grass that is active already has its draw too.
    pub fn maybe_activate(&mut self, parameters: &Parameters, dice: &mut Dice) {
        // BEGIN ANSWER
        let chance = self.probability.unwrap_or(parameters.grass.probability);
        if chance.happens(dice) {
            self.activate(parameters);
        }
        // STUB todo!("choose the probability, draw, and maybe activate")
        // END ANSWER
    }

    /// A grass that keeps `probability` as it is given. If `active`, it is activated.
    pub fn new(active: bool, probability: Option<Probability>, parameters: &Parameters) -> Self {
        // BEGIN ANSWER
        let mut grass = Self {
            active: false,
            lifespan: Lifespan::Steps(0),
            probability,
        };
        if active {
            grass.activate(parameters);
        }
        grass
        // STUB todo!("build a grass, and activate it if asked")
        // END ANSWER
    }

    /// The same, but chance decides whether it is active, as in `maybe_activate`.
    pub fn random(
        probability: Option<Probability>,
        parameters: &Parameters,
        dice: &mut Dice,
    ) -> Self {
        // BEGIN ANSWER
        let mut grass = Self::new(false, probability, parameters);
        grass.maybe_activate(parameters, dice);
        grass
        // STUB todo!("build an inactive grass, and give it its chance")
        // END ANSWER
    }
}
