//! The table of a whole game, for the bonus steps.

use super::Card;

/// A player's place at the table, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub usize);

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Camp {
    /// Everyone who is not a werewolf.
    Village,
    /// The werewolves.
    Wolves,
}

/// Why a player cannot be chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadTarget {
    /// That player is dead.
    Dead,
    /// Wolves do not eat each other.
    Wolf,
}

/// Which of the day's two votes is being counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// Among all the living.
    First,
    /// Among those who were tied.
    Second,
}

/// What a vote decides.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// This player dies.
    Eliminated(Seat),
    /// The village votes again, among these players.
    Runoff(Vec<Seat>),
    /// Nobody dies today.
    Nobody,
}

/// Who has which card, and who is still alive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Village {
    cards: Vec<Card>,
    alive: Vec<bool>,
}

impl Village {
    /// A village of living players: `Seat(0)` has the first card, and so on.
    pub fn new(cards: Vec<Card>) -> Self {
        let alive = vec![true; cards.len()];
        Self { cards, alive }
    }

    /// Every seat, in order, the dead included.
    pub fn seats(&self) -> Vec<Seat> {
        (0..self.cards.len()).map(Seat).collect()
    }

    /// The seats of the living, in order.
    pub fn living(&self) -> Vec<Seat> {
        let mut seats = self.seats();
        seats.retain(|&seat| self.is_alive(seat));
        seats
    }

    /// The card at `seat`.
    pub fn card(&self, seat: Seat) -> Card {
        self.cards[seat.0]
    }

    /// Whether the player at `seat` still plays.
    pub fn is_alive(&self, seat: Seat) -> bool {
        self.alive[seat.0]
    }

    /// Takes the player at `seat` out of the game.
    pub fn kill(&mut self, seat: Seat) {
        self.alive[seat.0] = false;
    }
}
