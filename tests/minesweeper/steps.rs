//! The minesweeper step tests: one file a step, and in it one module a question.

mod boards;
mod covers;
mod fresh;
mod support;

mod s01_case_abstraite;
mod s02_case_vide;
mod s03_case_vide_propagation;
mod s04_case_minee;
mod s05_case_numerotee;
mod s06_terrain_mine;
mod s07_game_end;
mod s08_safe_first_click;
mod s09_chord;
mod s10_undo;
