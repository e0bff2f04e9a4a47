//! Step 6: water.
//!
//! Chapter: docs/src/ants/s06_water.md
//! Check:   cargo xtask check ants/water

use crate::{Ant, AntKind, Bee, Colony, Colour, Ground, Place, PlaceId, Terrain};

/// Turns one place in `moat` to water, in every tunnel, from place 1: a moat of 3
/// floods places 1, 4 and 7. A moat of 1 floods every place, and a moat of 0 none.
pub fn flood(colony: &mut Colony, moat: usize) {
    let first = match moat {
        0 => return,
        1 => 0,
        _ => 1,
    };
    let layout = colony.layout();
    for place in (first..layout.length).step_by(moat) {
        for tunnel in 0..layout.tunnels {
            colony.place_mut(PlaceId { tunnel, place }).terrain = Terrain::Water;
        }
    }
}

/// What ants and bees have in common.
pub trait Insect {
    /// Whether it may be in water.
    fn is_watersafe(&self) -> bool;
}

impl Insect for Ant {
    /// That is up to its kind.
    fn is_watersafe(&self) -> bool {
        AntKind::is_watersafe(self.kind.as_ref())
    }
}

impl Insect for Bee {
    /// Bees fly.
    fn is_watersafe(&self) -> bool {
        true
    }
}

/// Whether `insect` may be in `place`: water admits only the watersafe.
pub fn admits(place: &Place, insect: &dyn Insect) -> bool {
    !matches!(
        (insect.is_watersafe(), place.terrain),
        (false, Terrain::Water)
    )
}

/// How the screen draws a floor: a brown `_` when dry, and a blue `~` for water.
pub fn ground(terrain: Terrain) -> Ground {
    let mut ground = Ground {
        fill: '_',
        colour: Colour::Brown,
    };
    if terrain == Terrain::Water {
        (ground.fill, ground.colour) = ('~', Colour::Blue);
    }
    ground
}
