use crate::Colour;
use crate::{Ant, Bee, Colony, Ground, Place, Terrain};
pub fn flood(colony: &mut Colony, moat: usize) {
    if moat == 0 {
        return;
    }
    for place in colony.places_mut() {
        if place.id.place % moat == 1 % moat {
            place.terrain = Terrain::Water;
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
    place.terrain == Terrain::Dry || insect.is_watersafe()
}
pub fn ground(terrain: Terrain) -> Ground {
    match terrain {
        Terrain::Dry => Ground {
            fill: '_',
            colour: Colour::Brown,
        },
        Terrain::Water => Ground {
            fill: '~',
            colour: Colour::Blue,
        },
    }
}
