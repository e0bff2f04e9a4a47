//! Step 11: the queen throws, and boosts.
//!
//! Chapter: docs/src/ants/s11_queen_ant.md
//! Check:   cargo xtask check ants/queen_ant

// Add `Food` to the `use` line. Import what else you need, such as `PlaceId`.
use crate::{AntKind, AntMaker, Context, Profile, maker};

/// A scuba thrower. Before each throw, she doubles the damage of the ants in the
/// two places next to hers in her tunnel, contained ants included. An ant is
/// boosted only once, and keeps its boost: `Body::is_boosted` remembers it.
#[derive(Default)]
pub struct QueenAnt {
    // Add a field if you build on `ScubaThrowerAnt`.
}

impl AntKind for QueenAnt {
    /// `queen`, symbol `Q`: costs 6, armor 1, damage 1.
    fn profile(&self) -> Profile {
        todo!("describe this ant")
    }

    fn action(&mut self, context: &mut Context) {
        todo!("boost the neighbours, then throw")
    }

    // Override one more method of `AntKind` here.
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<QueenAnt>]
}
