//! Step 3: grass as food.
//!
//! Chapter: docs/src/field/s03_grass_eaten.md
//! Check:   cargo xtask check field/grass_eaten

use crate::{FieldElement, Grass, Level, Lifespan};

impl FieldElement for Grass {
    /// Grass is at the bottom of the food chain.
    fn level(&self) -> Level {
        Level(0)
    }

    /// Whether it has grown.
    fn is_active(&self) -> bool {
        matches!(self, Self { active: true, .. })
    }

    /// Eaten grass is inactive until it grows back. It keeps its own probability.
    fn eaten(&mut self) {
        *self = Self {
            active: false,
            lifespan: Lifespan::Steps(0),
            probability: self.probability,
        };
    }
}
