//! Step 4: many readers, or one writer.
//!
//! Chapter: docs/src/basics/s04_borrows.md
//! Check:   cargo xtask check basics/borrows
//!
//! Each function has a draft in comments, written as in Java. No draft compiles.

use crate::Animal;

/// Adds `kilos` to the weight of each animal.
pub fn feed(quay: &mut [Animal], kilos: u32) {
    // BEGIN ANSWER
    for animal in quay.iter_mut() {
        animal.kilos += kilos;
    }
    // STUB // for animal in quay.iter() {
    // STUB //     animal.kilos += kilos;
    // STUB // }
    // STUB todo!("check the draft, read its error, and fix it")
    // END ANSWER
}

/// Each animal of 100 kilos or more has one young. The young of `Ada` is `Ada-II`, and has a tenth
/// of her weight, rounded down. The young go at the end of `quay`, in the order of their parents.
/// They have no young in this call, however heavy they are.
pub fn add_young(quay: &mut Vec<Animal>) {
    // BEGIN ANSWER
    let mut young = Vec::new();
    for parent in quay.iter() {
        if parent.kilos >= 100 {
            let name = format!("{}-II", parent.name);
            young.push(Animal::new(&name, parent.kilos / 10));
        }
    }
    // The loop has ended, and so has its borrow.
    quay.extend(young);
    // STUB // for parent in quay.iter() {
    // STUB //     if parent.kilos >= 100 {
    // STUB //         let name = format!("{}-II", parent.name);
    // STUB //         quay.push(Animal::new(&name, parent.kilos / 10));
    // STUB //     }
    // STUB // }
    // STUB todo!("check the draft, read its error, and fix it")
    // END ANSWER
}
