//! Step 1: making grass.
//!
//! Chapter: docs/src/field/s01_grass_creation.md
//! Check:   cargo xtask check field/grass_creation

use rand::RngExt;

use crate::{BadProbability, Dice, Grass, Parameters, Probability};

fn grows(own: Option<Probability>, parameters: &Parameters, dice: &mut Dice) -> bool {
    match own {
        Some(chance) => dice.random_bool(chance.value()),
        None => dice.random_bool(parameters.grass.probability.value()),
    }
}

impl Probability {
    /// `Probability(value)` for a value from 0 to 1, both included.
    /// For any other, NaN too, the error `BadProbability(value)`.
    pub fn new(value: f64) -> Result<Self, BadProbability> {
        match value {
            0.0..=1.0 => Ok(Self(value)),
            _ => Err(BadProbability(value)),
        }
    }
}

impl Grass {
    /// Gives this grass its own chance to grow. A bad value changes nothing.
    pub fn set_probability(&mut self, value: f64) -> Result<(), BadProbability> {
        Probability::new(value).map(|checked| self.probability = Some(checked))
    }

    /// Makes the grass active, with the full lifespan that `parameters` gives now.
    pub fn activate(&mut self, parameters: &Parameters) {
        *self = Self::new(true, self.probability, parameters);
    }

    /// Activates the grass, by chance: with its own probability if it has one,
    /// and otherwise with that of `parameters`. A failed draw changes nothing.
    pub fn maybe_activate(&mut self, parameters: &Parameters, dice: &mut Dice) {
        if grows(self.probability, parameters, dice) {
            self.activate(parameters);
        }
    }

    /// A grass that keeps `probability` as it is given. If `active`, it is activated.
    pub fn new(active: bool, probability: Option<Probability>, parameters: &Parameters) -> Self {
        Self {
            active,
            lifespan: parameters.grass.lifespan,
            probability,
        }
    }

    /// The same, but chance decides whether it is active, as in `maybe_activate`.
    pub fn random(
        probability: Option<Probability>,
        parameters: &Parameters,
        dice: &mut Dice,
    ) -> Self {
        Self::new(
            grows(probability, parameters, dice),
            probability,
            parameters,
        )
    }
}
