//! Step 1: numbers and functions.
//!
//! Chapter: docs/src/basics/s01_fare.md
//! Check:   cargo xtask check basics/fare

/// The price of a crossing, in cents. It is 200 up to 10 kilos, and each kilo above 10 adds 15.
/// It is never more than 2500.
pub fn fare(kilos: u32) -> u32 {
    todo!("compute the price")
}

/// The sum of the fares of animals that have these weights.
pub fn total_fare(weights: &[u32]) -> u32 {
    todo!("add up the fares")
}
