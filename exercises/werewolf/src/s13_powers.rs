//! Step 13, bonus: from a `match` on names to a trait. The design is yours.
//!
//! Chapter: docs/src/werewolf/s13_powers.md
//! Check:   cargo xtask check werewolf/powers

use crate::{Attack, Seat, UnknownRole};

/// The seats of those who die in `attacks`, in the order of their deaths. `names` has the name of
/// each seat's role, and the first name that is no role gives an error.
///
/// It does what `old_death_toll` does, and also knows the elder. The chapter has the rules.
pub fn death_toll(names: &[&str], attacks: &[Attack]) -> Result<Vec<Seat>, UnknownRole> {
    todo!("design a trait for the roles, and play the attacks with it")
}
