//! The solutions of the werewolf track.

#[path = "../../../exercises/werewolf/src/provided/mod.rs"]
mod provided;
pub use provided::*;

pub mod s01_startup;
pub mod s02_engine_loop;
pub mod s03_role;
pub mod s04_players;
pub mod s05_turns;
pub mod s06_behaviors;
pub mod s07_role_attach;
pub mod s08_role_behaviors;
pub mod s09_full_day;
pub mod s10_night;
pub mod s11_vote;
pub mod s12_victory;
pub mod s13_powers;

pub mod helpers;
