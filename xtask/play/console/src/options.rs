//! Command-line options that games share.

use std::hash::{BuildHasher, RandomState};

use user_text::tr;

/// `--seed N`
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Seed {
    /// The same seed gives the same game, on every machine. Without it, one is drawn
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed that was given, if any.
    pub fn given(self) -> Option<u64> {
        self.seed
    }

    /// The seed that was given, or a random one that is short enough to retype. In a browser, the
    /// random seed stays the same when the student saves and the game is rebuilt.
    pub fn or_random(self) -> u64 {
        self.seed
            .or_else(crate::web::seed)
            .unwrap_or_else(|| RandomState::new().hash_one(0) % 100_000)
    }
}

/// Parses a probability. No step is involved, so the error never depends on the student's code.
pub fn probability(text: &str) -> Result<f64, String> {
    let value = text
        .parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value));
    value.ok_or_else(|| tr!("a probability is a number from 0 to 1, such as 0.05"))
}
