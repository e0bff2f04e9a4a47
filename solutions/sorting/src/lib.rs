//! The solutions of the sorting track.

#[path = "../../../exercises/sorting/src/provided/mod.rs"]
mod provided;
pub use provided::*;

pub mod s01_heure_ord;
pub mod s02_sort_heures;
pub mod s03_merge_sort;
pub mod s04_catch_bugs;

pub mod helpers;
