//! Step 11: iterators.
//!
//! Chapter: docs/src/basics/s11_crossings.md
//! Check:   cargo xtask check basics/crossings

// Add `use crate::s07_ferry::Ferry;` to use step 7.
use crate::{Animal, Tariff};

/// What `animals` pay in all, in cents. An animal of less than 5 kilos pays nothing.
pub fn takings(animals: &[Animal], tariff: &dyn Tariff) -> u32 {
    todo!("keep those who pay, take each price, and add them up")
}

/// The crossings of one ferry, one after the other.
pub struct Crossings {
    // Add your fields, without `pub`.
}

impl Crossings {
    /// The animals of `quay` wait for a ferry that can carry `most_kilos`.
    pub fn new(quay: Vec<Animal>, most_kilos: u32) -> Self {
        todo!("keep the animals, and make a ferry")
    }

    /// The animals that have not crossed yet, in order.
    pub fn waiting(&self) -> &[Animal] {
        todo!("return a reference to your list")
    }
}

impl Iterator for Crossings {
    type Item = Vec<Animal>;

    /// Each waiting animal tries to board, in order. Those that do not fit go on waiting.
    /// Returns those that cross, or `None` if none does.
    fn next(&mut self) -> Option<Vec<Animal>> {
        todo!("fill the ferry, and unload it")
    }
}
