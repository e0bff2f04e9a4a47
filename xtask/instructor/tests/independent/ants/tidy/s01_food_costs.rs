use crate::{Food, Profile, Refusal};

impl Profile {
    pub fn new(name: &'static str, symbol: char, cost: Food, armor: u32) -> Self {
        Self {
            name,
            symbol,
            cost,
            armor,
            damage: 0,
        }
    }
    pub fn with_damage(self, damage: u32) -> Self {
        Self { damage, ..self }
    }
}
pub fn harvester_profile() -> Profile {
    Profile::new("harvester", 'H', Food(2), 1)
}
pub fn thrower_profile() -> Profile {
    Profile::new("thrower", 'T', Food(4), 1).with_damage(1)
}
pub fn pay(food: Food, cost: Food) -> Result<Food, Refusal> {
    food.0
        .checked_sub(cost.0)
        .map(Food)
        .ok_or(Refusal::TooLittleFood { cost, food })
}
