//! Step 7: walking towards food.
//!
//! Chapter: docs/src/field/s07_animal_move.md
//! Check:   cargo xtask check field/animal_move

// Add a `use` line for `Sheep`, from step 4.
use crate::{Animal, Parameters, Position, Species};

impl Animal {
    /// Only the living move.
    pub fn can_move(&self) -> bool {
        todo!("say whether the animal can move")
    }

    /// Where the animal is after at most as many paces as the speed of its species.
    ///
    /// Each pace is one cell along the axis with more distance left, and along `x`
    /// on a tie. The animal stops on the target.
    pub fn next_position(
        &self,
        from: Position,
        target: Position,
        parameters: &Parameters,
    ) -> Position {
        todo!("take the paces one by one")
    }
}

/// The species that this step lets into the field: the sheep.
pub fn species() -> Vec<&'static dyn Species> {
    todo!("return a list that holds `&Sheep`")
}
