//! Step 3: one owner.
//!
//! Chapter: docs/src/basics/s03_moves.md
//! Check:   cargo xtask check basics/moves
//!
//! Each function has a draft in comments, written as in Java. No draft compiles.

use crate::Animal;

/// Puts `animal` at the end of `quay`. Returns a `+` and its name, as in `"+Ada"`.
pub fn arrive(quay: &mut Vec<Animal>, animal: Animal) -> String {
    // quay.push(animal);
    // format!("+{}", animal.name)
    todo!("check the draft, read its error, and fix it")
}

/// Puts all of `deck` at the end of `shore`, in order. Returns how many animals were on the deck.
pub fn land(deck: Vec<Animal>, shore: &mut Vec<Animal>) -> usize {
    // for animal in deck {
    //     shore.push(animal);
    // }
    // deck.len()
    todo!("check the draft, read its error, and fix it")
}

/// The name of each animal, in order.
pub fn roll_call(quay: &[Animal]) -> Vec<String> {
    // let mut names = Vec::new();
    // for animal in quay {
    //     names.push(animal.name);
    // }
    // names
    todo!("check the draft, read its error, and fix it")
}
