//! Times and lists, written as text.

use sorting::Heure;

/// The time written as `8h05`.
pub fn heure(text: &str) -> Heure {
    let (hours, minutes) = text.split_once('h').unwrap();
    Heure::new(hours.parse().unwrap(), minutes.parse().unwrap()).unwrap()
}

/// The items, separated by spaces.
pub fn spaced(items: &[impl ToString]) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
