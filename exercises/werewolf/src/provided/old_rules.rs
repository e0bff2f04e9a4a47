//! The code that step 13 replaces. Its results are right, but it is hard to change: do not imitate it.

use super::{Attack, Seat, UnknownRole};

/// The seats of those who die in `attacks`, in the order of their deaths. `names` has the name of
/// each seat's role. It does not know the elder.
pub fn old_death_toll(names: &[&str], attacks: &[Attack]) -> Result<Vec<Seat>, UnknownRole> {
    for &name in names {
        match name {
            "peasant" | "werewolf" | "idiot" | "hunter" | "knight" => {}
            _ => return Err(UnknownRole(name.to_string())),
        }
    }
    let mut dead = Vec::new();
    let mut pardoned = vec![false; names.len()];
    for &attack in attacks {
        let mut blow = match attack {
            Attack::Wolves(Seat(seat)) => Some((seat, "wolves")),
            Attack::Vote(Seat(seat)) => Some((seat, "vote")),
        };
        while let Some((seat, cause)) = blow {
            let survives = match (names[seat], cause) {
                ("werewolf", "wolves") => true,
                ("idiot", "vote") if !pardoned[seat] => {
                    pardoned[seat] = true;
                    true
                }
                _ => false,
            };
            if survives || dead.contains(&Seat(seat)) {
                break;
            }
            dead.push(Seat(seat));
            let mut next_living = (seat + 1..names.len())
                .chain(0..seat)
                .filter(|&other| !dead.contains(&Seat(other)));
            blow = match (names[seat], cause) {
                ("hunter", _) => next_living.next().map(|other| (other, "shot")),
                ("knight", "wolves") => next_living
                    .find(|&other| names[other] == "werewolf")
                    .map(|other| (other, "sword")),
                _ => None,
            };
        }
    }
    Ok(dead)
}
