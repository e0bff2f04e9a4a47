//! The basics of Rust: a ferry that takes animals across a river.
//!
//! You edit the numbered files. `provided` is there to be read.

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
