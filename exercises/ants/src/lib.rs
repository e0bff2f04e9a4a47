//! Ants vs. SomeBees: defend the queen's tunnels against waves of bees.
//!
//! You edit the numbered files. `provided` is there to be read.

mod provided;
pub use provided::*;

pub mod s01_food_costs;
pub mod s02_harvester_ant;
pub mod s03_wall_ant;
pub mod s04_hungry_ant;
pub mod s05_fire_ant;
pub mod s06_water;
pub mod s07_scuba_thrower_ant;
pub mod s08_ninja_ant;
pub mod s09_containing;
pub mod s10_bodyguard_ant;
pub mod s11_queen_ant;
pub mod s12_queen_rules;
pub mod s13_short_long_throwers;
pub mod s14_slow_thrower_ant;
pub mod s15_stun_thrower_ant;
pub mod s16_new_bees;
pub mod s17_strategy;
pub mod s18_mutant_bees;

pub mod helpers;
pub mod my_ants;
