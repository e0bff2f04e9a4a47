use harness::{Rule, snapshot};
use minesweeper::Position;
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

    /// No cell here is empty, so no order of the clicks can win the game before the mine.
    fn misflagged(text: &str, view: &str, position: Position) -> (Rule, String) {
        let layout = "*2*/121";
        let action = format!("`chord` at {position}");
        let rule = Rule::of("chord", text).given(before(layout, view, action));
        let mut terrain = game(layout, view);
        chord(&mut terrain, position);
        (rule, seen(&terrain))
    }

    #[test]
    fn a_wrong_flag_sets_the_mine_off() {
        let text =
            "Flags are counted, not checked: a wrong one lets the mine at the top left be opened.";
        let (rule, seen) = misflagged(text, "#F#/1##", at(0, 1));
        rule.text(&seen[..1], "*");
    }

    #[test]
    fn the_first_mine_ends_the_chord() {
        let text =
            "The first mine that is opened ends the game, so the chord opens nothing after it.";
        let (rule, seen) = misflagged(text, "#2#/F#F", at(1, 0));
        let mines = seen.matches('*').count();
        rule.text(format!("mines revealed: {mines}"), "mines revealed: 1");
    }
}
