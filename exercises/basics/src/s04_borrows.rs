//! Step 4: many readers, or one writer.
//!
//! Chapter: docs/src/basics/s04_borrows.md
//! Check:   cargo xtask check basics/borrows
//!
//! Each function has a draft in comments, written as in Java. No draft compiles.

use crate::Animal;

/// Adds `kilos` to the weight of each animal.
pub fn feed(quay: &mut [Animal], kilos: u32) {
    // for animal in quay.iter() {
    //     animal.kilos += kilos;
    // }
    todo!("check the draft, read its error, and fix it")
}

/// Each animal of 100 kilos or more has one young. The young of `Ada` is `Ada-II`, and has a tenth
/// of her weight, rounded down. The young go at the end of `quay`, in the order of their parents.
/// They have no young in this call, however heavy they are.
pub fn add_young(quay: &mut Vec<Animal>) {
    // for parent in quay.iter() {
    //     if parent.kilos >= 100 {
    //         let name = format!("{}-II", parent.name);
    //         quay.push(Animal::new(&name, parent.kilos / 10));
    //     }
    // }
    todo!("check the draft, read its error, and fix it")
}
