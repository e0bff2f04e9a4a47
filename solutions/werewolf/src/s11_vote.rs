//! Step 11, bonus: the village votes.
//!
//! Chapter: docs/src/werewolf/s11_vote.md
//! Check:   cargo xtask check werewolf/vote

// BEGIN ANSWER
use std::collections::BTreeMap;

// END ANSWER
use crate::{Round, Seat, Verdict, Village};

/// Counts `ballots`, each of which names a living player.
///
/// The one with the most ballots is killed: `Eliminated`. If several share the most,
/// the first round gives a `Runoff` among them, in any order, and the second `Nobody`.
/// With no ballot at all, the verdict is `Nobody`.
pub fn count_votes(village: &mut Village, ballots: &[Seat], round: Round) -> Verdict {
    // BEGIN ANSWER
    let mut tally: BTreeMap<Seat, usize> = BTreeMap::new();
    for &seat in ballots {
        *tally.entry(seat).or_insert(0) += 1;
    }
    let most = tally.values().copied().max();
    tally.retain(|_, count| Some(*count) == most);
    let leaders: Vec<Seat> = tally.into_keys().collect();
    match leaders[..] {
        [only] => {
            village.kill(only);
            Verdict::Eliminated(only)
        }
        [_, _, ..] if round == Round::First => Verdict::Runoff(leaders),
        _ => Verdict::Nobody,
    }
    // STUB todo!("count the ballots, find who leads, and decide")
    // END ANSWER
}
