use super::{Ant, Bee, Colony, Food, Layer, Place, Refusal};
use crate::s06_water::Insect;
use crate::{
    s01_food_costs, s06_water, s08_ninja_ant, s09_containing, s12_queen_rules,
    s14_slow_thrower_ant, s15_stun_thrower_ant,
};

/// The decisions that the core leaves to a function.
///
/// To change one, you write a better function in a step's file. The game
/// starts from [`Rules::BASIC`], and each `with_` method swaps in the functions of one step.
/// This is not a trait, because one `impl` block cannot be spread over the steps' files.
#[derive(Debug, Clone, Copy)]
pub struct Rules {
    /// The food that is left after paying a cost.
    pub pay: fn(food: Food, cost: Food) -> Result<Food, Refusal>,
    /// Puts the water in a new colony.
    pub flood: fn(&mut Colony, moat: usize),
    /// Whether an insect may be in a place.
    pub admits: fn(&Place, &dyn Insect) -> bool,
    /// Whether the bees in a place are stopped there.
    pub is_blocked: fn(&Place) -> bool,
    /// Puts an ant in a place.
    pub add_ant: fn(&mut Place, Ant) -> Result<(), Refusal>,
    /// Takes an ant out of a place.
    pub remove_ant: fn(&mut Place, Layer) -> Option<Ant>,
    /// Whether the game is lost.
    pub queen_has_bees: fn(&Colony) -> bool,
    /// Called once in each of a bee's turns: whether it loses its action.
    pub loses_action: fn(&mut Bee) -> bool,
}

impl Rules {
    /// The game before your work: free ants, no water, and one ant to a place, which blocks it.
    pub const BASIC: Self = Self {
        pay: |food, _cost| Ok(food),
        flood: |_colony, _moat| {},
        admits: |_place, _insect| true,
        is_blocked: |place| place.ant.is_some(),
        add_ant: |place, ant| {
            if place.ant.is_some() {
                return Err(Refusal::Occupied);
            }
            place.ant = Some(ant);
            Ok(())
        },
        remove_ant: |place, layer| place.ant.take_if(|_| layer == Layer::Outer),
        queen_has_bees: |colony| !colony.invaders().is_empty(),
        loses_action: |_bee| false,
    };

    /// The rules of the twelve required steps.
    pub fn full() -> Self {
        Self::BASIC
            .with_costs()
            .with_water()
            .with_ninjas()
            .with_containers()
            .with_queen()
    }

    /// Adds step 1.
    pub fn with_costs(self) -> Self {
        Self {
            pay: s01_food_costs::pay,
            ..self
        }
    }

    /// Adds step 6.
    pub fn with_water(self) -> Self {
        Self {
            flood: s06_water::flood,
            admits: s06_water::admits,
            ..self
        }
    }

    /// Adds step 8.
    pub fn with_ninjas(self) -> Self {
        Self {
            is_blocked: s08_ninja_ant::is_blocked,
            ..self
        }
    }

    /// Adds step 9.
    pub fn with_containers(self) -> Self {
        Self {
            add_ant: s09_containing::add_ant,
            remove_ant: s09_containing::remove_ant,
            ..self
        }
    }

    /// Adds step 12.
    pub fn with_queen(self) -> Self {
        Self {
            queen_has_bees: s12_queen_rules::queen_has_bees,
            ..self
        }
    }

    /// Adds step 14.
    pub fn with_slow(self) -> Self {
        Self {
            loses_action: s14_slow_thrower_ant::skips_action,
            ..self
        }
    }

    /// Adds steps 14 and 15.
    pub fn with_stun(self) -> Self {
        Self {
            loses_action: s15_stun_thrower_ant::loses_action,
            ..self
        }
    }
}
