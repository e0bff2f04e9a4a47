use std::ops::RangeInclusive;

use super::{BeeId, Body, Colony, Event, PlaceId};

/// What an ant borrows while it acts. In Java it would keep references to all this.
///
/// During its action the ant is taken out of its place, which is how it can be borrowed
/// together with the whole colony. So it does not find itself in `colony.place(here)`.
#[derive(Debug)]
pub struct Context<'a> {
    /// Its own armor and damage.
    pub me: &'a mut Body,
    /// Where it stands.
    pub here: PlaceId,
    /// Everything else.
    pub colony: &'a mut Colony,
}

impl Context<'_> {
    /// Throws a leaf at a random bee of the nearest place that has one, among those whose
    /// distance towards the entrance is in `range`. Returns that bee, which the leaf may have killed.
    pub fn throw(&mut self, range: RangeInclusive<usize>) -> Option<BeeId> {
        let from = self.here;
        let to = (from.place..self.colony.layout().length)
            .filter(|place| range.contains(&(place - from.place)))
            .map(|place| PlaceId { place, ..from })
            .find(|&id| !self.colony.place(id).bees.is_empty())?;
        let bee = self.colony.random_bee(to)?;
        self.colony.record(Event::Leaf { from, to });
        self.colony.hurt_bee(bee, self.me.damage);
        Some(bee)
    }
}
