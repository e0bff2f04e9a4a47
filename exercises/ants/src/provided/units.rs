use std::fmt;

/// An amount of food. It cannot be negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Food(pub u32);

/// A turn's number, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(pub u32);

/// Where a place is. Insects refer to places by id, where Java would keep a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlaceId {
    /// Which tunnel, from 0.
    pub tunnel: usize,
    /// How far along it: 0 is next to the queen, and the last place is the entrance.
    pub place: usize,
}

impl fmt::Display for PlaceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tunnel {}, place {}", self.tunnel, self.place)
    }
}
