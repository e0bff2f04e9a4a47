//! The notation as students use it, with the example of the book's page on their own tests.

// The example is written for a step's file, where `crate` is the track.
use basics::notation;
use rstest::rstest;

mod example {
    use basics::s04_borrows::*;

    include!("../../docs/src/basics/own_test.rs");
}

#[rstest]
#[should_panic(expected = "is not a list of animals")]
fn a_mistake_is_named(#[values("Ada", "Ada:heavy", "Ada: 4")] text: &str) {
    notation::animals(text);
}
