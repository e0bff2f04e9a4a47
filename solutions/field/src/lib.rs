//! The solutions of the field track.

#[path = "../../../exercises/field/src/provided/mod.rs"]
mod provided;
pub use provided::*;

pub mod s01_grass_creation;
pub mod s02_grass_evolve;
pub mod s03_grass_eaten;
pub mod s04_animal_life;
pub mod s05_animal_eat;
pub mod s06_animal_reproduce;
pub mod s07_animal_move;
pub mod s08_wolf;
pub mod s09_predator;
pub mod s10_sheep_breeds;
pub mod s11_weather;

pub mod helpers;
pub mod my_species;
