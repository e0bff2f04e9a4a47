use harness::{Rule, snapshot};
use minesweeper::s09_chord::chord;
use rstest::rstest;

use crate::support::{at, before, game, rows, seen};

const LAYOUT: &str = "*1..1*/11..11/......";

mod around_a_number {
    use super::*;

    fn after(text: &str, view: &str) -> (Rule, String) {
        let rule =
            Rule::of("chord", text).given(before(LAYOUT, view, "`chord` at column 1, row 1"));
        let mut terrain = game(LAYOUT, view);
        chord(&mut terrain, at(1, 1));
        (rule, seen(&terrain))
    }

    #[test]
    fn the_right_flags_open_the_neighbours() {
        let text = "With as many flags around it as its number, a cell opens its other neighbours, which may spread.";
        let (rule, seen) = after(text, "F####F/#1####/######");
        snapshot!(rule, "chord_opens", seen);
    }

    #[rstest]
    #[case::too_few_flags(
        "#####F/#1####/######",
        "With too few flags around the number, nothing happens."
    )]
    #[case::too_many_flags(
        "FF####/#1####/######",
        "With too many flags around the number, nothing happens."
    )]
    #[case::still_hidden("F#####/######/######", "On a hidden cell, nothing happens.")]
    #[case::game_over("F####*/#1####/######", "A finished game ignores all input.")]
    fn otherwise_nothing_happens(#[case] view: &str, #[case] text: &str) {
        let (rule, seen) = after(text, view);
        rule.text(seen, rows(view));
    }

    #[test]
    fn a_wrong_flag_sets_the_mine_off() {
        let text =
            "Flags are counted, not checked: a wrong one lets the mine at the top left be opened.";
        let (rule, seen) = after(text, "#F####/#1####/######");
        rule.text(&seen[..1], "*");
    }
}
