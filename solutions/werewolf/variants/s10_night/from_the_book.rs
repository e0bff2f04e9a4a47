//! Step 10, bonus: what really happens at night.
//!
//! Chapter: docs/src/werewolf/s10_night.md
//! Check:   cargo xtask check werewolf/night

use rand::RngExt;

use crate::{BadTarget, Card, Dice, Seat, Village};

/// The card that the fortune teller sees at `target`, or `BadTarget::Dead`.
pub fn look(village: &Village, target: Seat) -> Result<Card, BadTarget> {
    village
        .living()
        .into_iter()
        .find(|&seat| seat == target)
        .map(|seat| village.card(seat))
        .ok_or(BadTarget::Dead)
}

/// The wolves attack `victim`. Kills exactly one player, and returns their seat.
///
/// If `girl_spies` and the little girl is alive, she is caught with the probability
/// `catch_chance`, and then dies in the victim's place.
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
    // The die is cast first, whether or not it turns out to matter.
    let escapes = dice.random::<f64>() < 1.0 - catch_chance;
    match (village.card(victim), village.is_alive(victim)) {
        (Card::WereWolf, true) => Err(BadTarget::Wolf),
        (_, false) => Err(BadTarget::Dead),
        (_, true) => {
            let mut dead = victim;
            for seat in village.seats() {
                let is_girl = look(village, seat) == Ok(Card::LittleGirl);
                if !escapes && is_girl && girl_spies {
                    dead = seat;
                }
            }
            village.kill(dead);
            Ok(dead)
        }
    }
}
