//! Step 1: ants cost food.
//!
//! Chapter: docs/src/ants/s01_food_costs.md
//! Check:   cargo xtask check ants/food_costs

use crate::{Food, Profile, Refusal};

impl Profile {
    /// The profile of an ant that does no damage.
    pub fn new(name: &'static str, symbol: char, cost: Food, armor: u32) -> Self {
        todo!("build a profile")
    }

    /// The same profile, with this damage.
    pub fn with_damage(self, damage: u32) -> Self {
        todo!("change the damage, and keep the rest")
    }
}

/// `harvester`, symbol `H`: costs 2, armor 1.
pub fn harvester_profile() -> Profile {
    todo!("describe the harvester")
}

/// `thrower`, symbol `T`: costs 4, armor 1, damage 1.
pub fn thrower_profile() -> Profile {
    todo!("describe the thrower")
}

/// What is left of `food` after paying `cost`, or `Refusal::TooLittleFood`.
pub fn pay(food: Food, cost: Food) -> Result<Food, Refusal> {
    todo!("refuse, or subtract")
}
