//! Step 7: a struct with private fields.
//!
//! Chapter: docs/src/basics/s07_ferry.md
//! Check:   cargo xtask check basics/ferry

use crate::Animal;

/// A boat that never carries more than its limit.
pub struct Ferry {
    // BEGIN ANSWER
    most_kilos: u32,
    deck: Vec<Animal>,
    // STUB // Add your fields, without `pub`.
    // END ANSWER
}

impl Ferry {
    /// An empty ferry that can carry `most_kilos`.
    pub fn new(most_kilos: u32) -> Self {
        // BEGIN ANSWER
        Self {
            most_kilos,
            deck: Vec::new(),
        }
        // STUB todo!("give each field a value")
        // END ANSWER
    }

    /// The animals on the ferry, in the order in which they came.
    pub fn aboard(&self) -> &[Animal] {
        // BEGIN ANSWER
        &self.deck
        // STUB todo!("return a reference to your list")
        // END ANSWER
    }

    /// How many more kilos it can carry.
    pub fn free_kilos(&self) -> u32 {
        // BEGIN ANSWER
        let mut free = self.most_kilos;
        for animal in &self.deck {
            free -= animal.kilos;
        }
        free
        // STUB todo!("take the load from the limit")
        // END ANSWER
    }

    /// Takes `animal` aboard if it fits, even exactly, and returns `None`. Otherwise nothing
    /// changes, and the animal is given back in a `Some`.
    pub fn board(&mut self, animal: Animal) -> Option<Animal> {
        // BEGIN ANSWER
        if animal.kilos > self.free_kilos() {
            return Some(animal);
        }
        self.deck.push(animal);
        None
        // STUB todo!("keep the animal, or give it back")
        // END ANSWER
    }

    /// Returns all the animals, in the order in which they came. The ferry is then as new.
    pub fn unload(&mut self) -> Vec<Animal> {
        // BEGIN ANSWER
        std::mem::take(&mut self.deck)
        // STUB todo!("take the list, and leave an empty one")
        // END ANSWER
    }
}
