//! Step 12: the queen's three rules.
//!
//! Chapter: docs/src/ants/s12_queen_rules.md
//! Check:   cargo xtask check ants/queen_rules

// BEGIN ANSWER
use crate::s11_queen_ant::QueenAnt;
// STUB // Add a `use` line for `QueenAnt`, from step 11.
// END ANSWER
use crate::{AntKind, AntMaker, Colony, Context, Place, PlaceId, Profile, Refusal, maker};

/// What a colony remembers about its true queen. Each colony starts with its own
/// `QueenPlace::default()`, in which no queen has been deployed.
#[derive(Debug, Clone, Copy, Default)]
pub struct QueenPlace {
    // BEGIN ANSWER
    true_queen: Option<PlaceId>,
    // STUB // Add your field.
    // END ANSWER
}

/// Whether the game is lost: a bee has left place 0 (see `Colony::invaders`), or
/// is in the true queen's place.
pub fn queen_has_bees(colony: &Colony) -> bool {
    // BEGIN ANSWER
    let is_invaded = |id| !colony.place(id).bees.is_empty();
    !colony.invaders().is_empty() || colony.queen_place().true_queen.is_some_and(is_invaded)
    // STUB todo!("look at both of the queen's places")
    // END ANSWER
}

/// The queen of step 11, under her three rules. She replaces that one in the game.
/// The first to be deployed in a colony is the true queen; any other is an impostor.
#[derive(Default)]
pub struct RuledQueen {
    // BEGIN ANSWER
    queen: QueenAnt,
    // STUB // Add a field for the queen that she builds on.
    // END ANSWER
}

impl AntKind for RuledQueen {
    /// That of `QueenAnt`.
    fn profile(&self) -> Profile {
        // BEGIN ANSWER
        self.queen.profile()
        // STUB todo!("answer as the queen of step 11 does")
        // END ANSWER
    }

    /// As `QueenAnt` is.
    fn is_watersafe(&self) -> bool {
        // BEGIN ANSWER
        self.queen.is_watersafe()
        // STUB todo!("answer as the queen of step 11 does")
        // END ANSWER
    }

    /// The true queen claims her place, or is refused with `Refusal::BeeInPlace` if
    /// it holds a bee. An impostor is always accepted, and changes nothing.
    fn on_deploy(&self, place: &Place, queen_place: QueenPlace) -> Result<QueenPlace, Refusal> {
        // BEGIN ANSWER
        if queen_place.true_queen.is_some() {
            Ok(queen_place)
        } else if place.bees.is_empty() {
            Ok(QueenPlace {
                true_queen: Some(place.id),
            })
        } else {
            Err(Refusal::BeeInPlace)
        }
        // STUB todo!("claim the place if there is no queen yet")
        // END ANSWER
    }

    /// The true queen acts as in step 11. An impostor loses all her armor, and does nothing else.
    fn action(&mut self, context: &mut Context) {
        // BEGIN ANSWER
        if context.colony.queen_place().true_queen == Some(context.here) {
            self.queen.action(context);
        } else {
            context.me.armor = 0;
        }
        // STUB todo!("act as the true queen, or die as an impostor")
        // END ANSWER
    }

    /// Only an impostor can be removed.
    fn is_removable(&self, here: PlaceId, colony: &Colony) -> bool {
        // BEGIN ANSWER
        colony.queen_place().true_queen != Some(here)
        // STUB todo!("say whether this queen is an impostor")
        // END ANSWER
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<RuledQueen>]
}
