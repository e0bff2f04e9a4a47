use std::fmt;

use rand::RngExt;

use super::Dice;

/// A number from 0 to 1. Step 1 adds `Probability::new`, which checks that it is one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Probability(pub(crate) f64);

/// The number that was refused as a probability.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BadProbability(pub f64);

impl Probability {
    /// This many chances in a hundred, or certainty above a hundred.
    pub const fn percent(percent: u8) -> Self {
        Self((percent as f64 / 100.0).min(1.0))
    }

    /// The number.
    pub fn value(self) -> f64 {
        self.0
    }

    /// Draws: `true` with this probability.
    pub fn happens(self, dice: &mut Dice) -> bool {
        dice.random::<f64>() < self.0
    }
}

impl fmt::Display for BadProbability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a probability goes from 0 to 1, not {}", self.0)
    }
}

impl std::error::Error for BadProbability {}
