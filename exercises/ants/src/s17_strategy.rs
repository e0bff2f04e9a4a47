//! Step 17, bonus: a player written in code.
//!
//! Chapter: docs/src/ants/s17_strategy.md
//! Check:   cargo xtask check ants/strategy
//!
//! In each turn, a player is asked for a move again and again, until it answers
//! `None` or its move is refused. It may use the ants of steps 1 to 12.

// Add what you need to the `use` line, such as `PlaceId`.
use crate::{Game, Move};

/// Wins the default game (1 tunnel, the `test` hive) with only `harvester` and `ninja`.
pub fn ninjas_only(game: &Game) -> Option<Move> {
    todo!("choose the next move")
}

/// Wins against the `insane` hive on 3 dry tunnels, in at least 10 games of 20.
pub fn against_insane(game: &Game) -> Option<Move> {
    todo!("choose the next move")
}
