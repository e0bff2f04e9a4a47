//! Step 11, bonus: the weather. The design is yours.
//!
//! Chapter: docs/src/field/s11_weather.md
//! Check:   cargo xtask check field/weather

use crate::Weather;

/// The weather of a new field, whose ground is mild. The chapter has the rule.
///
/// The tests call only this function. All other types, traits and functions are yours to choose.
pub fn weather() -> Weather {
    todo!("design the ground, and return a closure that owns one")
}
