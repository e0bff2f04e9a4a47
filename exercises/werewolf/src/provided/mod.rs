//! The types that every step shares. Read them, and leave them as they are.

mod card;
mod debug;
mod engine;
mod phase;
mod transcript;

// The whole game, which only the bonus steps need.
mod computer;
mod event;
mod game;
mod village;

pub mod notation;

pub use card::Card;
pub use engine::{Engine, Players};
pub use phase::Phase;
pub use transcript::Transcript;

pub use computer::known_card;
pub use event::{Ask, Event, Question};
pub use game::{Game, Setup};
pub use village::{BadTarget, Camp, Round, Seat, Verdict, Village};

/// The source of chance. One seed gives the same draws on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
