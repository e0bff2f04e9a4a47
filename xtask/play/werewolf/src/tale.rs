//! The story that `--powers` prints: a village with the roles of step 13, under random attacks.

use play_console::tr;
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
    let who = |seat: &Seat| match names.get(seat.0) {
        Some(role) => format!("{} {role}", seat.0),
        None => tr!("{seat} nobody", seat = seat.0),
    };
    let listed = |seats: &[Seat]| seats.iter().map(who).collect::<Vec<_>>().join(", ");
    let mut living: Vec<Seat> = (0..names.len()).map(Seat).collect();
    let title = tr!("A village (seed {seed})", seed = seed);
    let mut tale = format!("{title}\n{}\n\n", listed(&living));

    let mut attacks = Vec::new();
    for turn in 0..MOST_ATTACKS {
        let (wolves, villagers): (Vec<Seat>, Vec<Seat>) =
            living.iter().partition(|seat| names[seat.0] == "werewolf");
        if wolves.is_empty() {
            return format!("{tale}\n{}\n", tr!("The village wins."));
        }
        let (Some(&prey), Some(&suspect)) = (villagers.choose(&mut dice), living.choose(&mut dice))
        else {
            return format!("{tale}\n{}\n", tr!("The wolves win."));
        };
        let (attack, words) = if turn % 2 == 0 {
            (
                Attack::Wolves(prey),
                tr!("Wolves on {player}", player = who(&prey)),
            )
        } else {
            (
                Attack::Vote(suspect),
                tr!("Vote on {player}", player = who(&suspect)),
            )
        };
        attacks.push(attack);
        let mut dead = match death_toll(&names, &attacks) {
            Ok(dead) => dead,
            Err(UnknownRole(name)) => {
                let reason = tr!(
                    "`death_toll` does not know the role {name} yet.",
                    name = format!("{name:?}")
                );
                return format!("{tale}{reason}\n");
            }
        };
        dead.retain(|seat| living.contains(seat));
        living.retain(|seat| !dead.contains(seat));
        let toll = if dead.is_empty() {
            tr!("nobody dies")
        } else {
            tr!("dead: {players}", players = listed(&dead))
        };
        tale += &format!("{words:24}{toll}\n");
    }
    format!("{tale}\n{}\n", tr!("Nobody wins: too few players die."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_attack_is_told_with_its_deaths() {
        insta::assert_snapshot!(tell(1) + "\n" + &tell(2));
    }
}
