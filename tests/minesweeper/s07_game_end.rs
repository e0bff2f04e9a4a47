use harness::{Rule, snapshot};
use minesweeper::s03_case_vide_propagation::open;
use minesweeper::s07_game_end::{left_click, mines_left, right_click, status};
use minesweeper::{Dice, Position, Status, TerrainMine};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rstest::rstest;

use crate::boards::{Board, NUMBERS, SAFE, any_of, any_position, games_in_play, numbered_boards};
use crate::support::{at, before, game, rows, seen, size_of, terrain};

const LAYOUT: &str = "*2*1./1211.";

/// `board` once it is won. Some of its mines have a flag.
fn won(board: &Board, dice: &mut Dice) -> Board {
    let mut board = board.clone();
    board.scatter(SAFE, "R", dice);
    board.scatter("*", "#F", dice);
    board
}

/// `board` once one of its mines is revealed.
fn lost(board: &Board, dice: &mut Dice) -> Board {
    let mut board = board.clone();
    board.cover(board.any_holding("*", dice), 'R');
    board
}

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

    fn check_status(text: &str, board: &Board, expected: Status) {
        let rule = Rule::of("status", text).given(board.before("`status`"));
        rule.equal(status(&board.terrain()), expected);
    }

    #[test]
    fn with_any_board_a_revealed_mine_loses() {
        let text =
            "One revealed mine loses the game, wherever it is and whatever else is revealed.";
        for (board, mut dice) in games_in_play(64) {
            check_status(text, &lost(&board, &mut dice), Status::Lost);
            let mut late = lost(&won(&board, &mut dice), &mut dice);
            check_status(text, &late, Status::Lost);
            // As many cells are now hidden as there are mines, just as in a game that is won.
            late.cover(late.any_holding(SAFE, &mut dice), '#');
            check_status(text, &late, Status::Lost);
        }
    }

    #[test]
    fn with_any_board_the_last_safe_cell_wins() {
        let text = "The game is won when every safe cell is revealed, empty or numbered, and not before. Flags play no part.";
        for (board, mut dice) in games_in_play(64) {
            check_status(text, &board, Status::Playing);
            let won = won(&board, &mut dice);
            check_status(text, &won, Status::Won);
            let mut nearly = won;
            nearly.scatter("*", "F", &mut dice);
            nearly.cover(nearly.any_holding(SAFE, &mut dice), any_of("#F", &mut dice));
            check_status(text, &nearly, Status::Playing);
        }
    }

    #[test]
    fn with_any_cell_left_the_game_goes_on() {
        let text =
            "One hidden safe cell is enough for the game to go on, even on a board with no mine.";
        for layout in [".", ".../...", "../../.."] {
            let mut board = Board::from_fn(size_of(layout), &mut |_| '.');
            board.view = board.layout.clone();
            check_status(text, &board, Status::Won);
            for position in board.size.positions() {
                let mut nearly = board.clone();
                nearly.cover(position, '#');
                check_status(text, &nearly, Status::Playing);
            }
        }
    }

    #[test]
    fn with_any_board_the_counter_counts_every_mine_and_flag() {
        let rule = Rule::of(
            "mines_left",
            "On any board, the counter is all the mines minus all the flags, even when the game is over.",
        );
        for (board, mut dice) in games_in_play(48) {
            for board in [won(&board, &mut dice), lost(&board, &mut dice), board] {
                let rule = rule.given(board.before("`mines_left`"));
                let expected = board.layout.matches('*').count() as isize
                    - board.view.matches('F').count() as isize;
                rule.equal(mines_left(&board.terrain()), expected);
            }
        }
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

    fn check_press(
        text: &str,
        (name, press): Button,
        board: &Board,
        position: Position,
        expected: &dyn Fn() -> String,
    ) {
        let rule = Rule::of(name, text).given(board.before(format!("`{name}` at {position}")));
        let mut terrain = board.terrain();
        press(&mut terrain, position);
        rule.text(seen(&terrain), expected());
    }

    #[test]
    fn with_any_board_a_finished_game_ignores_both_buttons() {
        let text = "A game that is won or lost ignores both buttons, on every cell.";
        for (board, mut dice) in games_in_play(48) {
            for over in [won(&board, &mut dice), lost(&board, &mut dice)] {
                let mut hidden: Vec<Position> = over.size.positions().collect();
                hidden.retain(|&p| "#F".contains(over.sight(p)));
                for button in [LEFT, RIGHT, RIGHT] {
                    let position = *hidden.choose(&mut dice).unwrap();
                    check_press(text, button, &over, position, &|| over.seen());
                }
            }
        }
    }

    #[test]
    fn with_any_board_a_flag_guards_its_cell() {
        let text = "A left click on a flag does nothing, whether the flag is right or wrong.";
        for (mut board, mut dice) in games_in_play(64) {
            let position = any_position(board.size, &mut dice);
            board.cover(position, 'F');
            check_press(text, LEFT, &board, position, &|| board.seen());
        }
    }

    #[test]
    fn with_any_board_a_left_click_does_what_open_does() {
        let text = "A left click on a cell with no flag does what `open` does, and no more, even if it ends the game.";
        for (board, mut dice) in games_in_play(48) {
            let nearly_won = won(&board, &mut dice);
            for (mut board, symbols) in [(board.clone(), "*"), (board, SAFE), (nearly_won, SAFE)] {
                let position = board.any_holding(symbols, &mut dice);
                board.cover(position, '#');
                check_press(text, LEFT, &board, position, &|| {
                    let mut terrain = board.terrain();
                    open(&mut terrain, position);
                    seen(&terrain)
                });
            }
        }
    }

    #[test]
    fn with_any_board_a_revealed_number_ignores_both_buttons() {
        let text = "Neither button changes anything on a number that is already revealed.";
        for (mut board, mut dice) in numbered_boards(48) {
            board.scatter("*", "F", &mut dice);
            let position = board.any_holding(NUMBERS, &mut dice);
            board.cover(position, 'R');
            for button in [LEFT, RIGHT] {
                check_press(text, button, &board, position, &|| board.seen());
            }
        }
    }

    #[test]
    fn with_any_board_a_right_click_toggles_one_flag() {
        let text = "A right click plants or removes the flag of any hidden cell, however many flags there are.";
        for (mut board, mut dice) in games_in_play(64) {
            if dice.random_bool(0.5) {
                board.scatter("*", "F", &mut dice);
            }
            let position = any_position(board.size, &mut dice);
            let mut flagged = board.clone();
            board.cover(position, '#');
            flagged.cover(position, 'F');
            check_press(text, RIGHT, &board, position, &|| flagged.seen());
            check_press(text, RIGHT, &flagged, position, &|| board.seen());
        }
    }
}
