//! The ants step tests: one file a step, and in it one module a question.

mod boards;
mod reach;
mod stand_ins;
mod support;

mod s01_food_costs;
mod s02_harvester_ant;
mod s03_wall_ant;
mod s04_hungry_ant;
mod s05_fire_ant;
mod s06_water;
mod s07_scuba_thrower_ant;
mod s08_ninja_ant;
mod s09_containing;
mod s10_bodyguard_ant;
mod s11_queen_ant;
mod s12_queen_rules;
mod s13_short_long_throwers;
mod s14_slow_thrower_ant;
mod s15_stun_thrower_ant;
mod s16_new_bees;
mod s17_strategy;
mod s18_mutant_bees;
