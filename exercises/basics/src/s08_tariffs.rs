//! Step 8: traits in place of inheritance.
//!
//! Chapter: docs/src/basics/s08_tariffs.md
//! Check:   cargo xtask check basics/tariffs

// Add `use crate::s01_fare::fare;` to call step 1.
use crate::{Animal, Tariff};

/// The usual tariff. Its code is `D`, and its price is the fare of step 1.
pub struct Day;

impl Tariff for Day {
    fn code(&self) -> String {
        todo!("return the code")
    }

    fn cents(&self, kilos: u32) -> u32 {
        todo!("return the fare")
    }
}

/// Any other tariff, at night. It adds `+N` to that tariff's code. It adds half to its price, and
/// that half is rounded down.
pub struct Night {
    // Add a field for the other tariff.
}

impl Night {
    /// The tariff `base`, at night.
    pub fn new(base: Box<dyn Tariff>) -> Self {
        todo!("keep `base`")
    }
}

impl Tariff for Night {
    fn code(&self) -> String {
        todo!("ask the other tariff, and add to its answer")
    }

    fn cents(&self, kilos: u32) -> u32 {
        todo!("ask the other tariff, and add to its answer")
    }
}

/// A tariff that can also write a receipt.
pub trait Receipt: Tariff {
    /// The code, the animal's name and the price in cents, as in `"D Ada 650"`.
    fn receipt(&self, animal: &Animal) -> String {
        todo!("use the two methods of `Tariff`")
    }
}

impl Receipt for Day {}

impl Receipt for Night {}
