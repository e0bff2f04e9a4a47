//! The notation as students use it, with the example of the book's page on their own tests.

// The example is written for a step's file, where `crate` is the track.
use field::notation;
use rstest::rstest;

mod example {
    use field::s07_animal_move::*;

    include!("../../docs/src/field/own_test.rs");
}

#[rstest]
#[should_panic(expected = "must have the same length, and hold only")]
fn a_mistake_is_named(#[values("../.", ".S")] layout: &str) {
    notation::meadow(layout);
}
