//! Times and lists, written as text.

pub use sorting::notation::heure;

/// The items, separated by spaces.
pub fn spaced(items: &[impl ToString]) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
