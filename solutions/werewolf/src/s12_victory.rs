//! Step 12, bonus: how a game starts and ends.
//!
//! Chapter: docs/src/werewolf/s12_victory.md
//! Check:   cargo xtask check werewolf/victory

use crate::{Camp, Card, Village};

/// The cards for `players` players, in any order, or `None` unless there are 7 to 18.
///
/// There is one fortune teller and one little girl. There are 2 wolves for up to
/// 11 players, 3 for up to 17, and 4 for 18. The others are peasants.
pub fn deck(players: usize) -> Option<Vec<Card>> {
    // BEGIN ANSWER
    let wolves = match players {
        7..=11 => 2,
        12..=17 => 3,
        18 => 4,
        _ => return None,
    };
    let mut cards = vec![Card::WereWolf; wolves];
    cards.extend([Card::FortuneTeller, Card::LittleGirl]);
    cards.resize(players, Card::Peasant);
    Some(cards)
    // STUB todo!("count the wolves, and build the deck")
    // END ANSWER
}

/// The camp that has won, because nobody in the other is alive. Someone always is.
pub fn winner(village: &Village) -> Option<Camp> {
    // BEGIN ANSWER
    let living = village.living();
    let wolves = living
        .iter()
        .filter(|&&seat| village.card(seat) == Card::WereWolf)
        .count();
    if wolves == 0 {
        Some(Camp::Village)
    } else if wolves == living.len() {
        Some(Camp::Wolves)
    } else {
        None
    }
    // STUB todo!("look at who is alive")
    // END ANSWER
}
