//! Step 18, bonus: mutant bees. The design is yours.
//!
//! Chapter: docs/src/ants/s18_mutant_bees.md
//! Check:   cargo xtask check ants/mutant_bees

use crate::Bee;

/// A `mutant`, symbol `M`, with the mutations that `words` names, as in `"sharp angry"`.
/// The error is the first word that is not a mutation. The chapter has the rule.
///
/// The tests call only this function. All other types, traits and functions are yours to choose.
pub fn mutant(words: &str) -> Result<Bee, String> {
    todo!("design the mutations, and make a bee that has these")
}
