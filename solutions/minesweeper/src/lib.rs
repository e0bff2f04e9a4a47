//! The solutions of the minesweeper track.

#[path = "../../../exercises/minesweeper/src/provided/mod.rs"]
mod provided;
pub use provided::*;

pub mod s01_case_abstraite;
pub mod s02_case_vide;
pub mod s03_case_vide_propagation;
pub mod s04_case_minee;
pub mod s05_case_numerotee;
pub mod s06_terrain_mine;
pub mod s07_game_end;
pub mod s08_safe_first_click;
pub mod s09_chord;
pub mod s10_undo;

pub mod helpers;
