use std::fmt;

use super::{BeeId, Food, PlaceId};

/// Something that happened, for the screen's log. Each name is that of an insect's kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A bee came out of the hive.
    BeeEntered(&'static str, PlaceId),
    /// A bee died.
    BeeDied(&'static str, PlaceId),
    /// A bee left place 0.
    BeeGotThrough(&'static str, PlaceId),
    /// A bee lost its action to a stun.
    BeeStunned(BeeId, PlaceId),
    /// The player placed an ant.
    Deployed(&'static str, PlaceId),
    /// The player removed an ant.
    Removed(&'static str, PlaceId),
    /// An ant was stung.
    Stung(&'static str, PlaceId),
    /// An ant died.
    AntDied(&'static str, PlaceId),
    /// An ant threw a leaf.
    Leaf {
        /// The ant's place.
        from: PlaceId,
        /// The bee's.
        to: PlaceId,
    },
}

/// Why a move was not made. A refused move changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// The ant costs more than the colony has.
    TooLittleFood {
        /// What the ant costs.
        cost: Food,
        /// What the colony has.
        food: Food,
    },
    /// The place has no room for this ant.
    Occupied,
    /// The ant is not watersafe.
    Water,
    /// The true queen cannot be put among bees.
    BeeInPlace,
    /// There is no ant to remove.
    NoAnt,
    /// This ant must stay.
    NotRemovable,
    /// The colony has no such place.
    NoSuchPlace,
    /// The game has no such ant.
    NoSuchAnt,
    /// The game has ended.
    GameOver,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLittleFood { cost, food } => {
                return write!(
                    f,
                    "too little food: it costs {}, and the colony has {}",
                    cost.0, food.0
                );
            }
            Self::Occupied => "the place is occupied",
            Self::Water => "this ant cannot stand in water",
            Self::BeeInPlace => "the true queen cannot be put on a place that holds a bee",
            Self::NoAnt => "there is no ant to remove",
            Self::NotRemovable => "this ant cannot be removed",
            Self::NoSuchPlace => "the colony has no such place",
            Self::NoSuchAnt => "there is no such ant",
            Self::GameOver => "the game is over",
        })
    }
}

impl std::error::Error for Refusal {}
