//! The simulation, and the types that every step shares. Read them, and leave them as they are.

mod elements;
mod field;
mod grid;
mod lifespan;
mod nearest;
mod parameters;
mod probability;
mod sky;
mod species;

pub mod notation;

pub use elements::{Animal, EatError, FieldElement, Grass, Level};
pub use field::Field;
pub use grid::{Position, Size};
pub use lifespan::Lifespan;
pub use parameters::{AnimalParameters, GrassParameters, Parameters};
pub use probability::{BadProbability, Probability};
pub use sky::{Sky, Weather};
pub use species::{Colour, Look, Species};

/// The source of chance. One seed gives the same draws on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
