//! Step 1: ants cost food.
//!
//! Chapter: docs/src/ants/s01_food_costs.md
//! Check:   cargo xtask check ants/food_costs

use crate::{Food, Profile, Refusal};

impl Profile {
    /// The profile of an ant that does no damage.
    pub fn new(name: &'static str, symbol: char, cost: Food, armor: u32) -> Self {
        Self {
            name,
            symbol,
            cost,
            armor,
            damage: 0,
        }
    }

    /// The same profile, with this damage.
    pub fn with_damage(self, damage: u32) -> Self {
        let mut changed = self;
        changed.damage = damage;
        changed
    }
}

/// `harvester`, symbol `H`: costs 2, armor 1.
pub fn harvester_profile() -> Profile {
    Profile {
        name: "harvester",
        symbol: 'H',
        cost: Food(2),
        armor: 1,
        damage: 0,
    }
}

/// `thrower`, symbol `T`: costs 4, armor 1, damage 1.
pub fn thrower_profile() -> Profile {
    Profile {
        name: "thrower",
        symbol: 'T',
        cost: Food(4),
        armor: 1,
        damage: 1,
    }
}

/// What is left of `food` after paying `cost`, or `Refusal::TooLittleFood`.
pub fn pay(food: Food, cost: Food) -> Result<Food, Refusal> {
    food.0
        .checked_sub(cost.0)
        .map(Food)
        .ok_or(Refusal::TooLittleFood { cost, food })
}
