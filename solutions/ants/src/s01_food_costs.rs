//! Step 1: ants cost food.
//!
//! Chapter: docs/src/ants/s01_food_costs.md
//! Check:   cargo xtask check ants/food_costs

use crate::{Food, Profile, Refusal};

impl Profile {
    /// The profile of an ant that does no damage.
    pub fn new(name: &'static str, symbol: char, cost: Food, armor: u32) -> Self {
        // BEGIN ANSWER
        Self {
            name,
            symbol,
            cost,
            armor,
            damage: 0,
        }
        // STUB todo!("build a profile")
        // END ANSWER
    }

    /// The same profile, with this damage.
    pub fn with_damage(self, damage: u32) -> Self {
        // BEGIN ANSWER
        Self { damage, ..self }
        // STUB todo!("change the damage, and keep the rest")
        // END ANSWER
    }
}

/// `harvester`, symbol `H`: costs 2, armor 1.
pub fn harvester_profile() -> Profile {
    // BEGIN ANSWER
    Profile::new("harvester", 'H', Food(2), 1)
    // STUB todo!("describe the harvester")
    // END ANSWER
}

/// `thrower`, symbol `T`: costs 4, armor 1, damage 1.
pub fn thrower_profile() -> Profile {
    // BEGIN ANSWER
    Profile::new("thrower", 'T', Food(4), 1).with_damage(1)
    // STUB todo!("describe the thrower")
    // END ANSWER
}

/// What is left of `food` after paying `cost`, or `Refusal::TooLittleFood`.
pub fn pay(food: Food, cost: Food) -> Result<Food, Refusal> {
    // BEGIN ANSWER
    if food < cost {
        return Err(Refusal::TooLittleFood { cost, food });
    }
    Ok(Food(food.0 - cost.0))
    // STUB todo!("refuse, or subtract")
    // END ANSWER
}
