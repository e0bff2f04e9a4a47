//! Your own ants. This file is not graded, and a mistake in it costs nothing.
//!
//! Chapter: docs/src/ants/my_ants.md
//! Play:    cargo xtask play ants

use crate::AntMaker;

/// Each kind in this list appears in the game's palette: add `crate::maker::<YourAnt>`.
pub fn ants() -> Vec<AntMaker> {
    Vec::new()
}
