//! Step 11: iterators.
//!
//! Chapter: docs/src/basics/s11_crossings.md
//! Check:   cargo xtask check basics/crossings

// BEGIN ANSWER
use crate::s07_ferry::Ferry;
// STUB // Add `use crate::s07_ferry::Ferry;` to use step 7.
// END ANSWER
use crate::{Animal, Tariff};

/// What `animals` pay in all, in cents. An animal of less than 5 kilos pays nothing.
pub fn takings(animals: &[Animal], tariff: &dyn Tariff) -> u32 {
    // BEGIN ANSWER
    animals
        .iter()
        .filter(|animal| animal.kilos >= 5)
        .map(|animal| tariff.cents(animal.kilos))
        .sum()
    // STUB todo!("keep those who pay, take each price, and add them up")
    // END ANSWER
}

/// The crossings of one ferry, one after the other.
pub struct Crossings {
    // BEGIN ANSWER
    quay: Vec<Animal>,
    ferry: Ferry,
    // STUB // Add your fields, without `pub`.
    // END ANSWER
}

impl Crossings {
    /// The animals of `quay` wait for a ferry that can carry `most_kilos`.
    pub fn new(quay: Vec<Animal>, most_kilos: u32) -> Self {
        // BEGIN ANSWER
        let ferry = Ferry::new(most_kilos);
        Self { quay, ferry }
        // STUB todo!("keep the animals, and make a ferry")
        // END ANSWER
    }

    /// The animals that have not crossed yet, in order.
    pub fn waiting(&self) -> &[Animal] {
        // BEGIN ANSWER
        &self.quay
        // STUB todo!("return a reference to your list")
        // END ANSWER
    }
}

impl Iterator for Crossings {
    type Item = Vec<Animal>;

    /// Each waiting animal tries to board, in order. Those that do not fit go on waiting.
    /// Returns those that cross, or `None` if none does.
    fn next(&mut self) -> Option<Vec<Animal>> {
        // BEGIN ANSWER
        for animal in std::mem::take(&mut self.quay) {
            if let Some(refused) = self.ferry.board(animal) {
                self.quay.push(refused);
            }
        }
        let load = self.ferry.unload();
        if load.is_empty() { None } else { Some(load) }
        // STUB todo!("fill the ferry, and unload it")
        // END ANSWER
    }
}
