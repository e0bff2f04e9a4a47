//! Step 9: `Display`, and a generic function.
//!
//! Chapter: docs/src/basics/s09_listing.md
//! Check:   cargo xtask check basics/listing

use std::fmt::{self, Display};

use crate::Animal;

impl Display for Animal {
    /// Writes the name and the weight, as in `Ada (40 kg)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // BEGIN ANSWER
        write!(f, "{} ({} kg)", self.name, self.kilos)
        // STUB todo!("write to `f`")
        // END ANSWER
    }
}

/// The items in order, with `" & "` before the last one and `", "` between the others, as in
/// `"1, 2 & 3"`. One item stands alone, and no item gives `"-"`.
pub fn listed<T: Display>(items: &[T]) -> String {
    // BEGIN ANSWER
    if items.is_empty() {
        return "-".to_string();
    }
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text += if index + 1 == items.len() {
                " & "
            } else {
                ", "
            };
        }
        text += &item.to_string();
    }
    text
    // STUB todo!("add each item to a `String`, after the right separator")
    // END ANSWER
}
