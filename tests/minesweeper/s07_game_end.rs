use harness::{Rule, snapshot};
use minesweeper::s07_game_end::{left_click, mines_left, right_click, status};
use minesweeper::{Position, Status, TerrainMine};
use rstest::rstest;

use crate::support::{at, before, game, rows, seen, terrain};

const LAYOUT: &str = "*2*1./1211.";

mod outcome {
    use super::*;

    #[rstest]
    #[case::at_the_start("#####/#####", Status::Playing)]
    #[case::one_safe_cell_left("###1./1211.", Status::Playing)]
    #[case::flags_do_not_win("F#F##/#####", Status::Playing)]
    #[case::a_flagged_safe_cell_is_hidden("#F#1./1211.", Status::Playing)]
    #[case::won_without_flags("#2#1./1211.", Status::Won)]
    #[case::won_with_flags("F2F1./1211.", Status::Won)]
    #[case::lost("##*##/#####", Status::Lost)]
    #[case::lost_with_all_revealed("*2*1./1211.", Status::Lost)]
    fn the_status_follows_from_what_is_revealed(#[case] view: &str, #[case] expected: Status) {
        let rule = Rule::of(
            "status",
            "A revealed mine loses, whatever else. Otherwise the game is won when every safe cell is revealed. Flags play no part.",
        )
        .given(before(LAYOUT, view, "`status`"));
        rule.equal(status(&game(LAYOUT, view)), expected);
    }

    #[rstest]
    #[case::no_flag("#####/#####", 2)]
    #[case::a_wrong_flag_counts("####F/1####", 1)]
    #[case::too_many_flags("FFFFF/#####", -3)]
    #[case::a_revealed_mine_counts("*####/#####", 2)]
    fn the_counter_is_mines_minus_flags(#[case] view: &str, #[case] expected: isize) {
        let rule = Rule::of(
            "mines_left",
            "The counter is the number of mines minus the number of flags, right or wrong. It may be negative.",
        )
        .given(before(LAYOUT, view, "`mines_left`"));
        rule.equal(mines_left(&game(LAYOUT, view)), expected);
    }
}

mod buttons {
    use super::*;

    type Button = (&'static str, fn(&mut TerrainMine, Position));
    const LEFT: Button = ("left_click", left_click);
    const RIGHT: Button = ("right_click", right_click);

    #[rstest]
    #[case::opens(
        LEFT,
        "#####/#####",
        4,
        "###1./###1.",
        "A left click opens the cell, and spreads."
    )]
    #[case::guarded(
        LEFT,
        "F####/#####",
        0,
        "F####/#####",
        "A flag guards its cell against a left click."
    )]
    #[case::flags(RIGHT, "#####/#####", 2, "##F##/#####", "A right click plants a flag.")]
    #[case::unflags(
        RIGHT,
        "##F##/#####",
        2,
        "#####/#####",
        "A right click removes a flag."
    )]
    #[case::left_after_a_loss(
        LEFT,
        "*####/#####",
        4,
        "*####/#####",
        "A lost game ignores all input."
    )]
    #[case::right_after_a_loss(
        RIGHT,
        "*####/#####",
        2,
        "*####/#####",
        "A lost game ignores all input."
    )]
    #[case::left_after_a_win(
        LEFT,
        "#2#1./1211.",
        0,
        "#2#1./1211.",
        "A won game ignores all input."
    )]
    #[case::right_after_a_win(
        RIGHT,
        "#2#1./1211.",
        0,
        "#2#1./1211.",
        "A won game ignores all input."
    )]
    fn a_button(
        #[case] (name, press): Button,
        #[case] view: &str,
        #[case] column: usize,
        #[case] expected: &str,
        #[case] text: &str,
    ) {
        let position = at(column, 0);
        let rule =
            Rule::of(name, text).given(before(LAYOUT, view, format!("`{name}` at {position}")));
        let mut terrain = game(LAYOUT, view);
        press(&mut terrain, position);
        rule.text(seen(&terrain), rows(expected));
    }

    #[test]
    fn a_short_game_is_lost() {
        let rule = Rule::of(
            "left_click",
            "The buttons play a game to its end, and no further.",
        )
        .given(format!("these cells\n{}", rows(LAYOUT)));
        let mut terrain = terrain(LAYOUT);
        let mut story = String::new();
        for ((name, press), column) in [(LEFT, 4), (RIGHT, 2), (LEFT, 0), (LEFT, 1)] {
            press(&mut terrain, at(column, 0));
            story += &format!("{name} at {}\n{}\n", at(column, 0), seen(&terrain));
        }
        snapshot!(rule, "game_end_story", story);
    }
}
