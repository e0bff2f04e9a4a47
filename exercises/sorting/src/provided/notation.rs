//! Times as text, for the tests of the steps and for your own.

use super::Heure;

/// The time written as `8h05`. Panics on any other text.
#[track_caller]
pub fn heure(text: &str) -> Heure {
    let parse = || {
        let (hours, minutes) = text.split_once('h')?;
        Heure::new(hours.parse().ok()?, minutes.parse().ok()?)
    };
    let Some(heure) = parse() else {
        panic!("`{text}` is not a time from `0h00` to `23h59`");
    };
    heure
}
