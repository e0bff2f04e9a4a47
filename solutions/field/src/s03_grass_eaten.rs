//! Step 3: grass as food.
//!
//! Chapter: docs/src/field/s03_grass_eaten.md
//! Check:   cargo xtask check field/grass_eaten

use crate::{FieldElement, Grass, Level};

impl FieldElement for Grass {
    /// Grass is at the bottom of the food chain.
    fn level(&self) -> Level {
        // BEGIN ANSWER
        Level::GRASS
        // STUB todo!("return the level of grass")
        // END ANSWER
    }

    /// Whether it has grown.
    fn is_active(&self) -> bool {
        // BEGIN ANSWER
        self.active
        // STUB todo!("say whether the grass has grown")
        // END ANSWER
    }

    /// Eaten grass is inactive until it grows back. It keeps its own probability.
    fn eaten(&mut self) {
        // BEGIN ANSWER
        self.active = false;
        // STUB todo!("make the grass inactive")
        // END ANSWER
    }
}
