//! The werewolf step tests: one file a step, and in it one module a question.

mod casts;
mod support;

mod s01_startup;
mod s02_engine_loop;
mod s03_role;
mod s04_players;
mod s05_turns;
mod s06_behaviors;
mod s07_role_attach;
mod s08_role_behaviors;
mod s09_full_day;
mod s10_night;
mod s11_vote;
mod s12_victory;
mod s13_powers;
