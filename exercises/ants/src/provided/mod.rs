//! The core of the game. Read it, and leave it as it is. The book has a guided tour.
//!
//! From the smallest piece to the largest: `units`, `ant`, `bee`, `place`, `colony`, `game`.

mod ant;
mod bee;
mod catalogue;
mod colony;
mod context;
mod event;
mod game;
mod hive;
mod log;
mod phases;
mod place;
mod rules;
mod thrower;
mod units;

pub mod notation;

pub use ant::{Ant, AntKind, AntMaker, Body, Profile, maker};
pub use bee::{Bee, BeeAction, BeeId, BeeKind, HoneyBee, Slow};
pub use catalogue::Catalogue;
pub use colony::{Colony, Layout};
pub use context::Context;
pub use event::{Event, Refusal};
pub use game::{Game, Move, Outcome};
pub use hive::Hive;
pub use log::{Log, LogEntry, Shot};
pub use place::{Colour, Ground, Layer, Place, Terrain};
pub use rules::Rules;
pub use thrower::ThrowerAnt;
pub use units::{Food, PlaceId, Turn};

/// The source of chance. One seed gives the same draws on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
