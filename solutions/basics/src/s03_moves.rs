//! Step 3: one owner.
//!
//! Chapter: docs/src/basics/s03_moves.md
//! Check:   cargo xtask check basics/moves
//!
//! Each function has a draft in comments, written as in Java. No draft compiles.

use crate::Animal;

/// Puts `animal` at the end of `quay`. Returns a `+` and its name, as in `"+Ada"`.
pub fn arrive(quay: &mut Vec<Animal>, animal: Animal) -> String {
    // BEGIN ANSWER
    let news = format!("+{}", animal.name);
    quay.push(animal);
    news
    // STUB // quay.push(animal);
    // STUB // format!("+{}", animal.name)
    // STUB todo!("check the draft, read its error, and fix it")
    // END ANSWER
}

/// Puts all of `deck` at the end of `shore`, in order. Returns how many animals were on the deck.
pub fn land(deck: Vec<Animal>, shore: &mut Vec<Animal>) -> usize {
    // BEGIN ANSWER
    let count = deck.len();
    for animal in deck {
        shore.push(animal);
    }
    count
    // STUB // for animal in deck {
    // STUB //     shore.push(animal);
    // STUB // }
    // STUB // deck.len()
    // STUB todo!("check the draft, read its error, and fix it")
    // END ANSWER
}

/// The name of each animal, in order.
pub fn roll_call(quay: &[Animal]) -> Vec<String> {
    // BEGIN ANSWER
    let mut names = Vec::new();
    for animal in quay {
        // The animal keeps its name, so the list needs a copy.
        names.push(animal.name.clone());
    }
    names
    // STUB // let mut names = Vec::new();
    // STUB // for animal in quay {
    // STUB //     names.push(animal.name);
    // STUB // }
    // STUB // names
    // STUB todo!("check the draft, read its error, and fix it")
    // END ANSWER
}
