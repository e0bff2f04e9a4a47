//! Step 10, bonus: what really happens at night.
//!
//! Chapter: docs/src/werewolf/s10_night.md
//! Check:   cargo xtask check werewolf/night

// BEGIN ANSWER
use rand::RngExt;

// STUB // Add `use rand::RngExt;` to draw with the dice.
// END ANSWER
use crate::{BadTarget, Card, Dice, Seat, Village};

/// The card that the fortune teller sees at `target`, or `BadTarget::Dead`.
pub fn look(village: &Village, target: Seat) -> Result<Card, BadTarget> {
    // BEGIN ANSWER
    if village.is_alive(target) {
        Ok(village.card(target))
    } else {
        Err(BadTarget::Dead)
    }
    // STUB todo!("show the card of a living player")
    // END ANSWER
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
    // BEGIN ANSWER
    if look(village, victim)? == Card::WereWolf {
        return Err(BadTarget::Wolf);
    }
    let girl = village
        .living()
        .into_iter()
        .find(|&seat| village.card(seat) == Card::LittleGirl);
    let dead = match girl {
        Some(girl) if girl_spies && dice.random_bool(catch_chance) => girl,
        _ => victim,
    };
    village.kill(dead);
    Ok(dead)
    // STUB todo!("check the victim, see whether the girl is caught, and kill")
    // END ANSWER
}
