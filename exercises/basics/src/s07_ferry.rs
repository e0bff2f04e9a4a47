//! Step 7: a struct with private fields.
//!
//! Chapter: docs/src/basics/s07_ferry.md
//! Check:   cargo xtask check basics/ferry

use crate::Animal;

/// A boat that never carries more than its limit.
pub struct Ferry {
    // Add your fields, without `pub`.
}

impl Ferry {
    /// An empty ferry that can carry `most_kilos`.
    pub fn new(most_kilos: u32) -> Self {
        todo!("give each field a value")
    }

    /// The animals on the ferry, in the order in which they came.
    pub fn aboard(&self) -> &[Animal] {
        todo!("return a reference to your list")
    }

    /// How many more kilos it can carry.
    pub fn free_kilos(&self) -> u32 {
        todo!("take the load from the limit")
    }

    /// Takes `animal` aboard if it fits, even exactly, and returns `None`. Otherwise nothing
    /// changes, and the animal is given back in a `Some`.
    pub fn board(&mut self, animal: Animal) -> Option<Animal> {
        todo!("keep the animal, or give it back")
    }

    /// Returns all the animals, in the order in which they came. The ferry is then as new.
    pub fn unload(&mut self) -> Vec<Animal> {
        todo!("take the list, and leave an empty one")
    }
}
