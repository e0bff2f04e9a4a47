//! The solutions of the basics track.

#[path = "../../../exercises/basics/src/provided/mod.rs"]
mod provided;
pub use provided::*;

pub mod s01_fare;
pub mod s02_names;
pub mod s03_moves;
pub mod s04_borrows;
pub mod s05_river;
pub mod s06_lookup;
pub mod s07_ferry;
pub mod s08_tariffs;
pub mod s09_listing;
pub mod s10_reading;
pub mod s11_crossings;

pub mod helpers;
