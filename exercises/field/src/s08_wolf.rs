//! Step 8: the wolf.
//!
//! Chapter: docs/src/field/s08_wolf.md
//! Check:   cargo xtask check field/wolf

// Write the struct `Wolf` here, and its whole `impl Species` block, with their `use` lines.
use crate::Species;

/// The species that this step lets into the field: the wolf. Its name is `wolf`
/// and its letter `W`. It is one level above sheep, and has the parameters `all.wolf`.
pub fn species() -> Vec<&'static dyn Species> {
    todo!("declare the wolf, and return a list that holds it")
}
