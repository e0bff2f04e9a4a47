//! What the game says, and villages, as text: for the tests of the steps and for your own.
//!
//! A village has a letter for each seat, from `Seat(0)`: `P` is a peasant, `W` a wolf, `F` the
//! fortune teller and `G` the little girl. A small letter is a dead player.

use super::{Card, Seat, Transcript, Village};

const LETTERS: [(char, Card); 4] = [
    ('P', Card::Peasant),
    ('W', Card::WereWolf),
    ('F', Card::FortuneTeller),
    ('G', Card::LittleGirl),
];

/// The village that `letters` stands for. Panics on any other letter.
#[track_caller]
pub fn village(letters: &str) -> Village {
    let mut cards = Vec::new();
    for letter in letters.chars() {
        match LETTERS
            .iter()
            .find(|(known, _)| letter.eq_ignore_ascii_case(known))
        {
            Some((_, card)) => cards.push(*card),
            None => panic!("`{letter}` in `{letters}` is no card: use P, W, F or G"),
        }
    }
    let mut village = Village::new(cards);
    for (index, _) in letters.match_indices(char::is_lowercase) {
        village.kill(Seat(index));
    }
    village
}

/// The letters that stand for `village`.
pub fn drawn(village: &Village) -> String {
    let letter = |seat| {
        let (letter, _) = LETTERS
            .iter()
            .find(|(_, card)| *card == village.card(seat))?;
        Some(if village.is_alive(seat) {
            *letter
        } else {
            letter.to_ascii_lowercase()
        })
    };
    village.seats().into_iter().filter_map(letter).collect()
}

/// The lines that `action` says.
pub fn said(action: impl FnOnce(&mut Transcript)) -> Vec<String> {
    let mut out = Transcript::new();
    action(&mut out);
    out.lines().to_vec()
}
