//! Step 6: water.
//!
//! Chapter: docs/src/ants/s06_water.md
//! Check:   cargo xtask check ants/water

// Add `Colour` to the `use` line.
use crate::{Ant, Bee, Colony, Ground, Place, Terrain};

/// Turns one place in `moat` to water, in every tunnel, from place 1: a moat of 3
/// floods places 1, 4 and 7. A moat of 1 floods every place, and a moat of 0 none.
pub fn flood(colony: &mut Colony, moat: usize) {
    todo!("change the terrain of the right places")
}

/// What ants and bees have in common.
pub trait Insect {
    /// Whether it may be in water.
    fn is_watersafe(&self) -> bool;
}

impl Insect for Ant {
    /// Its own kind decides, whatever ant it may hold inside it (step 9).
    fn is_watersafe(&self) -> bool {
        todo!("ask the ant's kind")
    }
}

impl Insect for Bee {
    /// Bees fly.
    fn is_watersafe(&self) -> bool {
        todo!("say whether a bee may be over water")
    }
}

/// Whether `insect` may be in `place`: water admits only the watersafe.
pub fn admits(place: &Place, insect: &dyn Insect) -> bool {
    todo!("look at the terrain, and ask the insect")
}

/// How the screen draws a floor: a brown `_` when dry, and a blue `~` for water.
pub fn ground(terrain: Terrain) -> Ground {
    todo!("choose the character and the colour")
}
