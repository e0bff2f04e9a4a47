//! The trial loop that finds how much of a student's extra code a mix can keep: build with all of
//! it, leave out what the compiler rejects, and build again.

use anyhow::Result;

use crate::mix::Mix;

/// Leaving out one item can break another, and each round costs a build.
const MOST_ROUNDS: usize = 8;

/// Applies `smaller`, which builds a mix and gives one with less in it, until that gives `None`.
/// Returns the last mix, or `None` if there were too many rounds.
pub fn prune(
    mut mix: Mix,
    mut smaller: impl FnMut(&Mix) -> Result<Option<Mix>>,
) -> Result<Option<Mix>> {
    for _ in 0..MOST_ROUNDS {
        match smaller(&mix)? {
            Some(next) => mix = next,
            None => return Ok(Some(mix)),
        }
    }
    Ok(None)
}
