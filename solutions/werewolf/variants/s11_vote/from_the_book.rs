//! Step 11, bonus: the village votes.
//!
//! Chapter: docs/src/werewolf/s11_vote.md
//! Check:   cargo xtask check werewolf/vote

use crate::{Round, Seat, Verdict, Village};

/// Counts `ballots`, each of which names a living player.
///
/// The one with the most ballots is killed: `Eliminated`. If several share the most,
/// the first round gives a `Runoff` among them, in any order, and the second `Nobody`.
/// With no ballot at all, the verdict is `Nobody`.
pub fn count_votes(village: &mut Village, ballots: &[Seat], round: Round) -> Verdict {
    let mut sorted = ballots.to_vec();
    sorted.sort_unstable_by(|a, b| b.cmp(a));
    let mut most = 0;
    let mut leaders = Vec::new();
    for pile in sorted.chunk_by(|a, b| a == b) {
        if pile.len() > most {
            most = pile.len();
            leaders.clear();
        }
        if pile.len() == most {
            leaders.push(pile[0]);
        }
    }
    match (leaders.as_slice(), round) {
        (&[seat], _) => {
            village.kill(seat);
            Verdict::Eliminated(seat)
        }
        ([], _) | (_, Round::Second) => Verdict::Nobody,
        (_, Round::First) => Verdict::Runoff(leaders),
    }
}
