//! Step 11: the queen throws, and boosts.
//!
//! Chapter: docs/src/ants/s11_queen_ant.md
//! Check:   cargo xtask check ants/queen_ant

use crate::{Ant, AntKind, AntMaker, Context, Food, PlaceId, Profile, ThrowerAnt, maker};

/// Boosts an ant, and whatever it contains.
fn boost(ant: Option<&mut Ant>) {
    let Some(Ant { body, kind }) = ant else {
        return;
    };
    if !std::mem::replace(&mut body.is_boosted, true) {
        body.damage = body.damage.saturating_mul(2);
    }
    boost(kind.container_mut().and_then(|room| room.contained_mut()));
}

/// A scuba thrower. Before each throw, she doubles the damage of the ants in the
/// two places next to hers in her tunnel, contained ants included. An ant is
/// boosted only once, and for good: `Body::is_boosted` remembers it.
#[derive(Default)]
pub struct QueenAnt {}

impl AntKind for QueenAnt {
    /// `queen`, symbol `Q`: costs 6, armor 1, damage 1.
    fn profile(&self) -> Profile {
        Profile {
            name: "queen",
            symbol: 'Q',
            cost: Food(6),
            armor: 1,
            damage: 1,
        }
    }

    fn action(&mut self, context: &mut Context) {
        let here = context.here;
        for place in [here.place.checked_add(1), here.place.checked_sub(1)]
            .into_iter()
            .flatten()
        {
            let id = PlaceId { place, ..here };
            if context.colony.contains(id) {
                boost(context.colony.place_mut(id).ant.as_mut());
            }
        }
        context.throw(ThrowerAnt::RANGE);
    }

    fn is_watersafe(&self) -> bool {
        true
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<QueenAnt>]
}
