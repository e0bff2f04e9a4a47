//! The notation as students use it, with the example of the book's page on their own tests.

// The example is written for a step's file, where `crate` is the track.
use werewolf::notation;

mod example {
    use werewolf::s01_startup::*;

    include!("../../docs/src/werewolf/own_test.rs");
}

#[test]
fn a_village_is_drawn_as_it_was_written() {
    assert_eq!(notation::drawn(&notation::village("PwFg")), "PwFg");
}

#[test]
#[should_panic(expected = "`X` in `PX` is no card")]
fn a_mistake_is_named() {
    notation::village("PX");
}
