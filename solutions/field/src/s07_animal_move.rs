//! Step 7: walking towards food.
//!
//! Chapter: docs/src/field/s07_animal_move.md
//! Check:   cargo xtask check field/animal_move

// BEGIN ANSWER
use crate::s04_animal_life::Sheep;
// STUB // Add a `use` line for `Sheep`, from step 4.
// END ANSWER
use crate::{Animal, Parameters, Position, Species};

impl Animal {
    /// Only the living move.
    pub fn can_move(&self) -> bool {
        // BEGIN ANSWER
        !self.dead
        // STUB todo!("say whether the animal can move")
        // END ANSWER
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
        // BEGIN ANSWER
        let speed = self.species.parameters(parameters).speed;
        let mut here = from;
        for _ in 0..speed.min(from.distance(target)) {
            if here.x.abs_diff(target.x) >= here.y.abs_diff(target.y) {
                here.x = one_closer(here.x, target.x);
            } else {
                here.y = one_closer(here.y, target.y);
            }
        }
        here
        // STUB todo!("take the paces one by one")
        // END ANSWER
    }
}
// BEGIN ANSWER

fn one_closer(from: usize, to: usize) -> usize {
    if from < to { from + 1 } else { from - 1 }
}
// END ANSWER

/// The species that this step lets into the field: the sheep.
pub fn species() -> Vec<&'static dyn Species> {
    // BEGIN ANSWER
    vec![&Sheep]
    // STUB todo!("return a list that holds `&Sheep`")
    // END ANSWER
}
