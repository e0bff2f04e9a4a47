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

// For step 13.
mod attack;
mod old_rules;

pub mod notation;

pub use card::Card;
pub use engine::{Engine, Players};
pub use phase::Phase;
pub use transcript::Transcript;

pub use computer::known_card;
pub use event::{Ask, Event, Question};
pub use game::{Game, Setup};
pub use village::{BadTarget, Camp, Round, Seat, Verdict, Village};

pub use attack::{Attack, UnknownRole};
pub use old_rules::old_death_toll;

/// The source of chance. One seed gives the same draws on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
