//! Step 6: water.
//!
//! Chapter: docs/src/ants/s06_water.md
//! Check:   cargo xtask check ants/water

// BEGIN ANSWER
use crate::{Ant, Bee, Colony, Colour, Ground, Place, Terrain};
// STUB // Add `Colour` to the `use` line.
// STUB use crate::{Ant, Bee, Colony, Ground, Place, Terrain};
// END ANSWER

/// Turns one place in `moat` to water, in every tunnel, from place 1: a moat of 3
/// floods places 1, 4 and 7. A moat of 1 floods every place, and a moat of 0 none.
pub fn flood(colony: &mut Colony, moat: usize) {
    // BEGIN ANSWER
    if moat == 0 {
        return;
    }
    for place in colony.places_mut() {
        // With a moat of 1 every remainder is 0, and so is `1 % moat`.
        if place.id.place % moat == 1 % moat {
            place.terrain = Terrain::Water;
        }
    }
    // STUB todo!("change the terrain of the right places")
    // END ANSWER
}

/// What ants and bees have in common.
pub trait Insect {
    /// Whether it may be in water.
    fn is_watersafe(&self) -> bool;
}

impl Insect for Ant {
    /// Its own kind decides, whatever ant it may hold inside it (step 9).
    fn is_watersafe(&self) -> bool {
        // BEGIN ANSWER
        self.kind.is_watersafe()
        // STUB todo!("ask the ant's kind")
        // END ANSWER
    }
}

impl Insect for Bee {
    /// Bees fly.
    fn is_watersafe(&self) -> bool {
        // BEGIN ANSWER
        true
        // STUB todo!("say whether a bee may be over water")
        // END ANSWER
    }
}

/// Whether `insect` may be in `place`: water admits only the watersafe.
pub fn admits(place: &Place, insect: &dyn Insect) -> bool {
    // BEGIN ANSWER
    match place.terrain {
        Terrain::Dry => true,
        Terrain::Water => insect.is_watersafe(),
    }
    // STUB todo!("look at the terrain, and ask the insect")
    // END ANSWER
}

/// How the screen draws a floor: a brown `_` when dry, and a blue `~` for water.
pub fn ground(terrain: Terrain) -> Ground {
    // BEGIN ANSWER
    let (fill, colour) = match terrain {
        Terrain::Dry => ('_', Colour::Brown),
        Terrain::Water => ('~', Colour::Blue),
    };
    Ground { fill, colour }
    // STUB todo!("choose the character and the colour")
    // END ANSWER
}
