//! Step 8: traits in place of inheritance.
//!
//! Chapter: docs/src/basics/s08_tariffs.md
//! Check:   cargo xtask check basics/tariffs

// BEGIN ANSWER
use crate::s01_fare::fare;
// STUB // Add `use crate::s01_fare::fare;` to call step 1.
// END ANSWER
use crate::{Animal, Tariff};

/// The usual tariff. Its code is `D`, and its price is the fare of step 1.
pub struct Day;

impl Tariff for Day {
    fn code(&self) -> String {
        // BEGIN ANSWER
        "D".to_string()
        // STUB todo!("return the code")
        // END ANSWER
    }

    fn cents(&self, kilos: u32) -> u32 {
        // BEGIN ANSWER
        fare(kilos)
        // STUB todo!("return the fare")
        // END ANSWER
    }
}

/// Any other tariff, at night. It adds `+N` to that tariff's code. It adds half to its price, and
/// that half is rounded down.
pub struct Night {
    // BEGIN ANSWER
    base: Box<dyn Tariff>,
    // STUB // Add a field for the other tariff.
    // END ANSWER
}

impl Night {
    /// The tariff `base`, at night.
    pub fn new(base: Box<dyn Tariff>) -> Self {
        // BEGIN ANSWER
        Self { base }
        // STUB todo!("keep `base`")
        // END ANSWER
    }
}

impl Tariff for Night {
    fn code(&self) -> String {
        // BEGIN ANSWER
        format!("{}+N", self.base.code())
        // STUB todo!("ask the other tariff, and add to its answer")
        // END ANSWER
    }

    fn cents(&self, kilos: u32) -> u32 {
        // BEGIN ANSWER
        let usual = self.base.cents(kilos);
        usual + usual / 2
        // STUB todo!("ask the other tariff, and add to its answer")
        // END ANSWER
    }
}

/// A tariff that can also write a receipt.
pub trait Receipt: Tariff {
    /// The code, the animal's name and the price in cents, as in `"D Ada 650"`.
    fn receipt(&self, animal: &Animal) -> String {
        // BEGIN ANSWER
        let cents = self.cents(animal.kilos);
        format!("{} {} {cents}", self.code(), animal.name)
        // STUB todo!("use the two methods of `Tariff`")
        // END ANSWER
    }
}

impl Receipt for Day {}

impl Receipt for Night {}
