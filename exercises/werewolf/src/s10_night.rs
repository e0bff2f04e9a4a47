//! Step 10, bonus: what really happens at night.
//!
//! Chapter: docs/src/werewolf/s10_night.md
//! Check:   cargo xtask check werewolf/night

// Add `use rand::RngExt;` to draw with the dice.
use crate::{BadTarget, Card, Dice, Seat, Village};

/// The card that the fortune teller sees at `target`, or `BadTarget::Dead`.
pub fn look(village: &Village, target: Seat) -> Result<Card, BadTarget> {
    todo!("show the card of a living player")
}

/// The wolves attack `victim`. Kills exactly one player, and returns their seat.
///
/// If `girl_spies` and the little girl is alive, she is caught with the probability
/// `catch_chance`, and then dies in the victim's place. A village may have no little girl.
///
/// A dead victim gives `BadTarget::Dead`, and a living wolf `BadTarget::Wolf`.
/// After an error nobody has died.
pub fn attack(
    village: &mut Village,
    victim: Seat,
    girl_spies: bool,
    catch_chance: f64,
    dice: &mut Dice,
) -> Result<Seat, BadTarget> {
    todo!("check the victim, see whether the girl is caught, and kill")
}
