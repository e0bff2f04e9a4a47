//! Step 6: `Option` in place of `null`.
//!
//! Chapter: docs/src/basics/s06_lookup.md
//! Check:   cargo xtask check basics/lookup

use crate::Animal;

/// The index of the first animal that has exactly this name, or `None` if none has.
pub fn place_of(quay: &[Animal], name: &str) -> Option<usize> {
    todo!("look at each animal")
}

/// The weight of that animal, or 0 if there is none.
pub fn kilos_of(quay: &[Animal], name: &str) -> u32 {
    todo!("handle both answers of `place_of`")
}

/// Takes that animal off the quay and returns it, if there is one. The others keep their order.
pub fn leave(quay: &mut Vec<Animal>, name: &str) -> Option<Animal> {
    todo!("find the animal, and remove it")
}
