//! The basics step tests: one file a step, and in it one module a question.

mod support;

mod s01_fare;
mod s02_names;
mod s03_moves;
mod s04_borrows;
mod s05_river;
mod s06_lookup;
mod s07_ferry;
mod s08_tariffs;
mod s09_listing;
mod s10_reading;
mod s11_crossings;
