//! Step 11: the queen throws, and boosts.
//!
//! Chapter: docs/src/ants/s11_queen_ant.md
//! Check:   cargo xtask check ants/queen_ant

// BEGIN ANSWER
use crate::s07_scuba_thrower_ant::ScubaThrowerAnt;
use crate::s09_containing::bodies_mut;
use crate::{AntKind, AntMaker, Colony, Context, Food, PlaceId, Profile, maker};
// STUB // Add `Food` to the `use` line. Import what else you need, such as `PlaceId`.
// STUB use crate::{AntKind, AntMaker, Context, Profile, maker};
// END ANSWER

/// A scuba thrower. Before each throw, she doubles the damage of the ants in the
/// two places next to hers in her tunnel, contained ants included. An ant is
/// boosted only once, and keeps its boost: `Body::is_boosted` remembers it.
#[derive(Default)]
pub struct QueenAnt {
    // BEGIN ANSWER
    scuba: ScubaThrowerAnt,
    // STUB // Add a field if you build on `ScubaThrowerAnt`.
    // END ANSWER
}

impl AntKind for QueenAnt {
    /// `queen`, symbol `Q`: costs 6, armor 1, damage 1.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        Profile::new("queen", 'Q', Food(6), 1).with_damage(1)
        // STUB todo!("describe this ant")
        // END ANSWER
    }

    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        boost_around(context.here, context.colony);
        self.scuba.action(context);
        // STUB todo!("boost the neighbours, then throw")
        // END ANSWER
    }

    // BEGIN ANSWER
    fn is_watersafe(&self) -> bool {
        self.scuba.is_watersafe()
    }
    // STUB // Override one more method of `AntKind` here.
    // END ANSWER
}
// BEGIN ANSWER

fn boost_around(here: PlaceId, colony: &mut Colony) {
    let is_adjacent = |id: PlaceId| id.tunnel == here.tunnel && id.place.abs_diff(here.place) == 1;
    let neighbours = colony
        .places_mut()
        .iter_mut()
        .filter(|place| is_adjacent(place.id));
    for body in neighbours.flat_map(bodies_mut) {
        if !body.is_boosted {
            body.damage *= 2;
            body.is_boosted = true;
        }
    }
}
// END ANSWER

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<QueenAnt>]
}
