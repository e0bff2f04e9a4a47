//! The types that every step shares. Read them, and leave them as they are.

mod card;
mod debug;
mod engine;
mod phase;
mod transcript;

pub use card::Card;
pub use engine::{Engine, Players};
pub use phase::Phase;
pub use transcript::Transcript;
