//! What happens in a whole game, and what a player is asked.

use super::{Camp, Card, Phase, Seat};

/// Something that some players, or all of them, get to know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A phase begins.
    Phase(Phase),
    /// In secret: this player has this card.
    Learned(Seat, Card),
    /// The wolves ate this player, who had this card.
    Devoured(Seat, Card),
    /// The first player says aloud that the second is a wolf.
    Accused(Seat, Seat),
    /// The first player votes against the second.
    Voted(Seat, Seat),
    /// The first vote is tied.
    Tied,
    /// The second vote is tied too.
    Spared,
    /// The vote eliminated this player, who had this card.
    Eliminated(Seat, Card),
    /// The game is over.
    Won(Camp),
}

/// What a player may be asked. An answer is a seat, or none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    /// Whose card does the fortune teller look at?
    Look,
    /// Whom do the wolves attack?
    Hunt,
    /// Does the little girl spy? Her own seat means yes.
    Spy,
    /// Whom do you accuse, if anyone?
    Accuse,
    /// Whom do you vote against?
    Vote,
}

/// A decision that a player must take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    /// What it is about.
    pub ask: Ask,
    /// The answers that the rules allow.
    pub choices: Vec<Option<Seat>>,
}
