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
    todo!("count the ballots, find who leads, and decide")
}
