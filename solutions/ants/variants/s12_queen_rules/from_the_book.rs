//! Step 12: the queen's three rules.
//!
//! Chapter: docs/src/ants/s12_queen_rules.md
//! Check:   cargo xtask check ants/queen_rules

use crate::s11_queen_ant::QueenAnt;
use crate::{AntKind, AntMaker, Colony, Context, Place, PlaceId, Profile, Refusal, maker};

/// What a colony remembers about its true queen. Each colony starts with its own
/// `QueenPlace::default()`, in which no queen has been deployed.
#[derive(Debug, Clone, Copy, Default)]
pub struct QueenPlace {
    is_claimed: bool,
    /// The tunnel and the place, once claimed.
    at: (usize, usize),
}

impl QueenPlace {
    fn is_at(self, id: PlaceId) -> bool {
        self.is_claimed && self.at == (id.tunnel, id.place)
    }
}

/// Whether the game is lost: a bee has left place 0 (see `Colony::invaders`), or
/// is in the true queen's place.
pub fn queen_has_bees(colony: &Colony) -> bool {
    let throne = colony.queen_place();
    colony
        .places()
        .iter()
        .any(|place| throne.is_at(place.id) && !place.bees.is_empty())
        || !colony.invaders().is_empty()
}

/// The queen of step 11, under her three rules. She replaces that one in the game.
/// The first to be deployed in a colony is the true queen; any other is an impostor.
#[derive(Default)]
pub struct RuledQueen {}

impl AntKind for RuledQueen {
    /// That of `QueenAnt`.
    fn profile(&self) -> Profile {
        QueenAnt::default().profile()
    }

    /// As `QueenAnt` is.
    fn is_watersafe(&self) -> bool {
        QueenAnt::default().is_watersafe()
    }

    /// The true queen claims her place, or is refused with `Refusal::BeeInPlace` if
    /// it holds a bee. An impostor is always accepted, and changes nothing.
    fn on_deploy(&self, place: &Place, queen_place: QueenPlace) -> Result<QueenPlace, Refusal> {
        match (place.bees.len(), queen_place.is_claimed) {
            (_, true) => Ok(queen_place),
            (0, false) => Ok(QueenPlace {
                is_claimed: true,
                at: (place.id.tunnel, place.id.place),
            }),
            (_, false) => Err(Refusal::BeeInPlace),
        }
    }

    /// The true queen acts as in step 11. An impostor loses all her armor, and does nothing else.
    fn action(&mut self, context: &mut Context) {
        if self.is_removable(context.here, context.colony) {
            context.me.armor = 0;
        } else {
            QueenAnt::default().action(context);
        }
    }

    /// Only an impostor can be removed.
    fn is_removable(&self, here: PlaceId, colony: &Colony) -> bool {
        !colony.queen_place().is_at(here)
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<RuledQueen>]
}
