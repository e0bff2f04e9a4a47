//! Step 7: walking towards food.
//!
//! Chapter: docs/src/field/s07_animal_move.md
//! Check:   cargo xtask check field/animal_move

use crate::s04_animal_life::Sheep;
use crate::{Animal, Parameters, Position, Species};

fn approach(from: usize, target: usize, paces: usize) -> usize {
    target.clamp(from.saturating_sub(paces), from.saturating_add(paces))
}

impl Animal {
    /// Only the living move.
    pub fn can_move(&self) -> bool {
        !self.dead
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
        let speed = self.species.parameters(parameters).speed;
        let (dx, dy) = (from.x.abs_diff(target.x), from.y.abs_diff(target.y));
        // The longer axis goes alone until the two are level. Then they alternate, `x` first.
        let lead_x = dx.saturating_sub(dy).min(speed);
        let lead_y = dy.saturating_sub(dx).min(speed);
        let shared = speed - lead_x - lead_y;
        Position {
            x: approach(from.x, target.x, lead_x + shared.div_ceil(2)),
            y: approach(from.y, target.y, lead_y + shared / 2),
        }
    }
}

/// The species that this step lets into the field: the sheep.
pub fn species() -> Vec<&'static dyn Species> {
    Vec::from([&Sheep as &dyn Species])
}
