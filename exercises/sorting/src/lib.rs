//! Sorting: an order for times of day, and a generic merge sort.
//!
//! You edit the numbered files. `provided` is there to be read.

mod provided;
pub use provided::*;

pub mod s01_heure_ord;
pub mod s02_sort_heures;
pub mod s03_merge_sort;
pub mod s04_catch_bugs;

pub mod helpers;
