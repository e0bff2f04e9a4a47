//! Step 9, bonus: something that hunts wolves.
//!
//! Chapter: docs/src/field/s09_predator.md
//! Check:   cargo xtask check field/predator

// Write your predator here, with its `use` lines.
use crate::Species;

/// The species that this step lets into the field: one predator of wolves.
///
/// Its name and letter are yours to choose, but not those of the sheep or the wolf.
/// It is always one pace faster than wolves, and at least one is let in,
/// even with a single wolf. You choose its other parameters.
pub fn species() -> Vec<&'static dyn Species> {
    todo!("declare a predator, and return a list that holds it")
}
