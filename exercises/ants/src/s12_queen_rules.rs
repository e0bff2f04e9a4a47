//! Step 12: the queen's three rules.
//!
//! Chapter: docs/src/ants/s12_queen_rules.md
//! Check:   cargo xtask check ants/queen_rules

// Add a `use` line for `QueenAnt`, from step 11.
use crate::{AntKind, AntMaker, Colony, Context, Place, PlaceId, Profile, Refusal, maker};

/// What a colony remembers about its true queen. Each colony starts with its own
/// `QueenPlace::default()`, in which no queen has been deployed.
#[derive(Debug, Clone, Copy, Default)]
pub struct QueenPlace {
    // Add your field.
}

/// Whether the game is lost: a bee has left place 0 (see `Colony::invaders`), or
/// is in the true queen's place.
pub fn queen_has_bees(colony: &Colony) -> bool {
    todo!("look at both of the queen's places")
}

/// The queen of step 11, under her three rules. She replaces that one in the game.
/// The first to be deployed in a colony is the true queen; any other is an impostor.
#[derive(Default)]
pub struct RuledQueen {
    // Add a field for the queen that she builds on.
}

impl AntKind for RuledQueen {
    /// That of `QueenAnt`.
    fn profile(&self) -> Profile {
        todo!("answer as the queen of step 11 does")
    }

    /// As `QueenAnt` is.
    fn is_watersafe(&self) -> bool {
        todo!("answer as the queen of step 11 does")
    }

    /// The true queen claims her place, or is refused with `Refusal::BeeInPlace` if
    /// it holds a bee. An impostor is always accepted, and changes nothing.
    fn on_deploy(&self, place: &Place, queen_place: QueenPlace) -> Result<QueenPlace, Refusal> {
        todo!("claim the place if there is no queen yet")
    }

    /// The true queen acts as in step 11. An impostor loses all her armor, and does nothing else.
    fn action(&mut self, context: &mut Context) {
        todo!("act as the true queen, or die as an impostor")
    }

    /// Only an impostor can be removed.
    fn is_removable(&self, here: PlaceId, colony: &Colony) -> bool {
        todo!("say whether this queen is an impostor")
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<RuledQueen>]
}
