use super::{Lifespan, Probability};

/// The numbers of the simulation. Elements read them each time that they act, and keep no copy,
/// so a change takes effect at once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Parameters {
    /// For grass.
    pub grass: GrassParameters,
    /// For sheep.
    pub sheep: AnimalParameters,
    /// For wolves.
    pub wolf: AnimalParameters,
}

/// The numbers of grass.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GrassParameters {
    /// How long it stays active once it has grown.
    pub lifespan: Lifespan,
    /// Its chance to grow in a step, unless it has its own.
    pub probability: Probability,
}

/// The numbers of one species.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AnimalParameters {
    /// How many are let into a new field.
    pub head_count: usize,
    /// The lifespan of a newborn.
    pub lifespan: Lifespan,
    /// With this lifespan or less, an animal is weak.
    pub weak_level: u32,
    /// The lifespan that a meal adds.
    pub gain: u32,
    /// The most paces in a step.
    pub speed: usize,
    /// The chance to have a young in a step.
    pub reproduction: Probability,
}

impl Parameters {
    /// Parameters with which a species soon dies out.
    pub const CLASSIC: Self = Self {
        grass: GrassParameters {
            lifespan: Lifespan::Steps(3),
            probability: Probability::percent(5),
        },
        sheep: AnimalParameters {
            head_count: 50,
            lifespan: Lifespan::Steps(5),
            weak_level: 2,
            gain: 3,
            speed: 1,
            reproduction: Probability::percent(10),
        },
        wolf: AnimalParameters {
            head_count: 50,
            lifespan: Lifespan::Steps(10),
            weak_level: 2,
            gain: 4,
            speed: 1,
            reproduction: Probability::percent(10),
        },
    };

    /// Parameters with which both species last.
    pub const BALANCED: Self = Self {
        grass: GrassParameters {
            lifespan: Lifespan::Steps(5),
            probability: Probability::percent(4),
        },
        sheep: AnimalParameters {
            head_count: 200,
            reproduction: Probability::percent(13),
            ..Self::CLASSIC.sheep
        },
        wolf: AnimalParameters {
            head_count: 20,
            lifespan: Lifespan::Steps(8),
            // Wolves are born weak on purpose: they must eat before they breed.
            weak_level: 10,
            reproduction: Probability::percent(6),
            ..Self::CLASSIC.wolf
        },
    };
}
