//! The notation as students use it, with the example of the book's page on their own tests.

// The example is written for a step's file, where `crate` is the track.
use rstest::rstest;
use sorting::notation;

mod example {
    use sorting::s02_sort_heures::*;

    include!("../../docs/src/sorting/own_test.rs");
}

#[rstest]
#[should_panic(expected = "is not a time")]
fn a_mistake_is_named(#[values("8:05", "24h00", "8h")] text: &str) {
    notation::heure(text);
}
