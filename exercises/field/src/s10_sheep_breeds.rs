//! Step 10, bonus: fast sheep and slow sheep.
//!
//! Chapter: docs/src/field/s10_sheep_breeds.md
//! Check:   cargo xtask check field/sheep_breeds

// Write the two breeds here, with their `use` lines.
use crate::Species;

/// The species that this step lets into the field, in this order. Both eat grass,
/// and have the parameters of sheep except as said here.
///
/// 1. `fast sheep`, letter `F`, has twice the speed.
/// 2. `slow sheep`, letter `L`, gains twice as much from a meal. In each step it has
///    one chance in two of not moving, and otherwise goes towards the nearest food.
pub fn species() -> Vec<&'static dyn Species> {
    todo!("declare the two breeds, and return them")
}
