//! The story that `--powers` prints: a village with the roles of step 13, under random attacks.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use werewolf::s13_powers::death_toll;
use werewolf::{Attack, Dice, Seat, UnknownRole};

const CAST: [&str; 9] = [
    "werewolf", "werewolf", "elder", "hunter", "knight", "idiot", "peasant", "peasant", "peasant",
];
/// More attacks than correct rules ever need. The limit ends the tale if a bug lets nobody die.
const MOST_ATTACKS: usize = 20;

/// The story as text: the seats, each attack with the deaths that it causes, and the winner.
pub fn tell(seed: u64) -> String {
    let mut dice = Dice::seed_from_u64(seed);
    let mut names = CAST;
    names.shuffle(&mut dice);
    let who = |seat: &Seat| format!("{} {}", seat.0, names.get(seat.0).unwrap_or(&"nobody"));
    let listed = |seats: &[Seat]| seats.iter().map(who).collect::<Vec<_>>().join(", ");
    let mut living: Vec<Seat> = (0..names.len()).map(Seat).collect();
    let mut tale = format!("A village (seed {seed})\n{}\n\n", listed(&living));

    let mut attacks = Vec::new();
    for turn in 0..MOST_ATTACKS {
        let (wolves, villagers): (Vec<Seat>, Vec<Seat>) =
            living.iter().partition(|seat| names[seat.0] == "werewolf");
        if wolves.is_empty() {
            return tale + "\nThe village wins.\n";
        }
        let (Some(&prey), Some(&suspect)) = (villagers.choose(&mut dice), living.choose(&mut dice))
        else {
            return tale + "\nThe wolves win.\n";
        };
        let (attack, words) = if turn % 2 == 0 {
            (Attack::Wolves(prey), format!("Wolves on {}", who(&prey)))
        } else {
            (Attack::Vote(suspect), format!("Vote on {}", who(&suspect)))
        };
        attacks.push(attack);
        let mut dead = match death_toll(&names, &attacks) {
            Ok(dead) => dead,
            Err(UnknownRole(name)) => {
                return tale + &format!("`death_toll` does not know the role {name:?} yet.\n");
            }
        };
        dead.retain(|seat| living.contains(seat));
        living.retain(|seat| !dead.contains(seat));
        if dead.is_empty() {
            tale += &format!("{words:24}nobody dies\n");
        } else {
            tale += &format!("{words:24}dead: {}\n", listed(&dead));
        }
    }
    tale + "\nNobody wins: too few players die.\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_attack_is_told_with_its_deaths() {
        insta::assert_snapshot!(tell(1) + "\n" + &tell(2));
    }
}
