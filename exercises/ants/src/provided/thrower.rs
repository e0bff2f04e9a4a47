use std::ops::RangeInclusive;

use super::{AntKind, Context, Profile};
use crate::s01_food_costs::thrower_profile;

/// Throws one leaf a turn. It is the model for the ants that you will write.
#[derive(Default)]
pub struct ThrowerAnt;

impl ThrowerAnt {
    /// Its own place, and the next three towards the entrance.
    pub const RANGE: RangeInclusive<usize> = 0..=3;
}

impl AntKind for ThrowerAnt {
    fn profile(&self) -> Profile {
        thrower_profile()
    }

    fn action(&mut self, context: &mut Context) {
        context.throw(Self::RANGE);
    }
}
