use crate::Colour;
use crate::{Ant, Bee, Colony, Ground, Place, Terrain};
pub fn flood(colony: &mut Colony, moat: usize) {
    for p in colony.places_mut() {
        if moat == 1 {
            p.terrain = Terrain::Water;
        } else if moat > 1 && p.id.place % moat == 1 {
            p.terrain = Terrain::Water;
        }
    }
}
pub trait Insect {
    fn is_watersafe(&self) -> bool;
}

impl Insect for Ant {
    fn is_watersafe(&self) -> bool {
        self.kind.is_watersafe()
    }
}

impl Insect for Bee {
    fn is_watersafe(&self) -> bool {
        true
    }
}
pub fn admits(place: &Place, insect: &dyn Insect) -> bool {
    if place.terrain == Terrain::Water {
        insect.is_watersafe()
    } else {
        true
    }
}
pub fn ground(terrain: Terrain) -> Ground {
    if terrain == Terrain::Dry {
        Ground {
            fill: '_',
            colour: Colour::Brown,
        }
    } else {
        Ground {
            fill: '~',
            colour: Colour::Blue,
        }
    }
}
