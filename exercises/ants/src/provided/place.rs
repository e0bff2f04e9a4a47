use super::{Ant, Bee, BeeId, PlaceId};

/// What a place is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    /// Open to every insect.
    Dry,
    /// Open only to watersafe insects.
    Water,
}

/// One of the two ants that a place may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// The ant that stands in the place, alone or around another.
    Outer,
    /// The ant inside it.
    Inner,
}

/// One part of a tunnel. It owns the insects that are in it.
#[derive(Debug)]
pub struct Place {
    /// Where it is.
    pub id: PlaceId,
    /// What it is made of.
    pub terrain: Terrain,
    /// Its outer ant.
    pub ant: Option<Ant>,
    /// Its bees, in order of arrival.
    pub bees: Vec<(BeeId, Bee)>,
}

impl Place {
    /// A dry, empty place.
    pub fn new(id: PlaceId) -> Self {
        Self {
            id,
            terrain: Terrain::Dry,
            ant: None,
            bees: Vec::new(),
        }
    }
}

/// How the floor of a place is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ground {
    /// The character that is repeated along it.
    pub fill: char,
    /// Its colour.
    pub colour: Colour,
}

/// The colours that a floor may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    /// For earth.
    Brown,
    /// For water.
    Blue,
}
