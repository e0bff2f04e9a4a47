//! The notation as students use it, with the example of the book's page on their own tests.

// The example is written for a step's file, where `crate` is the track.
use minesweeper::notation;
use rstest::rstest;

mod example {
    use minesweeper::s07_game_end::*;

    include!("../../docs/src/minesweeper/own_test.rs");
}

#[rstest]
#[case::short_row("1*/1", "##/##")]
#[case::unknown_cell("1x/11", "##/##")]
#[case::short_view("1*/11", "##")]
#[should_panic(expected = "must have 2 rows of 2 cells")]
fn a_mistake_is_named(#[case] layout: &str, #[case] view: &str) {
    notation::game(layout, view);
}
