//! The types that every step shares. Read them, and leave them as they are.

mod case;
mod command;
mod grid;
mod settings;
mod terrain;

pub mod notation;

pub use case::{Case, Playable, Spread, Value};
pub use command::Command;
pub use grid::{Position, Size};
pub use settings::{Settings, SettingsError};
pub use terrain::{Status, TerrainMine};

/// The source of chance. One seed gives the same draws on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
