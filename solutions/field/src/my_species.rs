//! Your own species. This file is not graded, and a mistake in it costs nothing.
//!
//! Chapter: docs/src/field/my_species.md
//! Play:    cargo xtask play field

use crate::Species;

/// Each species in this list appears in the game.
pub fn species() -> Vec<&'static dyn Species> {
    Vec::new()
}
