use harness::{Record, Rule, show, snapshot};
use minesweeper::Command::{self, Redo, Undo};
use minesweeper::s07_game_end::{left_click, right_click};
use minesweeper::s09_chord::chord;
use minesweeper::s10_undo::History;
use minesweeper::{Dice, TerrainMine};
use rand::RngExt;
use rstest::rstest;

use crate::boards::{Board, SAFE, any_position, games_in_play};
use crate::support::{at, before, game, rows, seen};

/// A clearing on the left, two mines, and a safe cell that no spread reaches.
const LAYOUT: &str = ".1*2/.12*";
const HIDDEN: &str = "####/####";

fn open(column: usize, row: usize) -> Command {
    Command::Open(at(column, row))
}

fn flag(column: usize, row: usize) -> Command {
    Command::Flag(at(column, row))
}

fn chord_on(column: usize, row: usize) -> Command {
    Command::Chord(at(column, row))
}

fn in_words(command: Command) -> String {
    match command {
        Command::Open(p) => format!("Open({}, {})", p.column, p.row),
        Command::Flag(p) => format!("Flag({}, {})", p.column, p.row),
        Command::Chord(p) => format!("Chord({}, {})", p.column, p.row),
        Undo | Redo => format!("{command:?}"),
    }
}

fn listed(commands: &[Command]) -> String {
    let words: Vec<String> = commands.iter().copied().map(in_words).collect();
    format!("{}, with (column, row)", words.join(", "))
}

/// What the player sees after `commands`, with a new history.
fn after(mut terrain: TerrainMine, commands: &[Command]) -> String {
    let mut history = History::default();
    for &command in commands {
        History::apply(&mut history, &mut terrain, command);
        show(in_words(command), || seen(&terrain));
    }
    seen(&terrain)
}

/// Requires `commands` to lead from the view `start` of `LAYOUT` to the view `end`.
#[track_caller]
fn check(rule: &str, start: &str, commands: &[Command], end: &str) {
    let rule = Rule::of("History::apply", rule).given(before(LAYOUT, start, listed(commands)));
    rule.text(after(game(LAYOUT, start), commands), rows(end));
}

/// Any command but a chord, whose result is free when it meets a mine.
fn any_command(board: &Board, dice: &mut Dice) -> Command {
    match dice.random_range(0..12) {
        0..3 => Command::Open(board.any_holding(SAFE, dice)),
        3..5 => Command::Open(board.any_holding("*", dice)),
        5..7 => Command::Flag(any_position(board.size, dice)),
        7..10 => Undo,
        _ => Redo,
    }
}

// A report shows the first failure by name, so the rules are numbered as in the chapter.
mod undo_and_redo {
    use super::*;

    #[rstest]
    #[case::open(HIDDEN, &[open(0, 0)], ".1##/.1##")]
    #[case::flag(HIDDEN, &[flag(2, 0), open(2, 0)], "##F#/####")]
    #[case::chord(".1F#/.1##", &[chord_on(1, 0)], ".1F#/.12#")]
    #[case::open_is_no_chord(".1F#/.1##", &[open(1, 0)], ".1F#/.1##")]
    fn rule_1_a_move_is_played(
        #[case] start: &str,
        #[case] commands: &[Command],
        #[case] end: &str,
    ) {
        let rule = "`Open`, `Flag` and `Chord` do what `left_click`, `right_click` and `chord` do.";
        check(rule, start, commands, end);
    }

    #[rstest]
    #[case::a_clearing(HIDDEN, &[open(3, 0), open(0, 0), Undo], "###2/####")]
    #[case::a_flag(HIDDEN, &[flag(2, 0), flag(2, 0), Undo], "##F#/####")]
    #[case::a_flag_in_a_clearing(HIDDEN, &[flag(0, 1), open(0, 0), Undo], "####/F###")]
    #[case::a_chord("#1F#/####", &[chord_on(1, 0), Undo], "#1F#/####")]
    #[case::two_moves(HIDDEN, &[open(3, 0), flag(2, 0), open(0, 0), Undo, Undo], "###2/####")]
    #[case::a_win(".1#2/.1##", &[open(2, 1), Undo], ".1#2/.1##")]
    #[case::too_often("#1F#/####", &[Undo, open(3, 0), Undo, Undo], "#1F#/####")]
    fn rule_2_undo_takes_back_one_move(
        #[case] start: &str,
        #[case] commands: &[Command],
        #[case] end: &str,
    ) {
        let rule = "`Undo` puts every cell back as it was before the last move, flags included. With no move to undo, it does nothing.";
        check(rule, start, commands, end);
    }

    #[rstest]
    #[case::one(&[open(0, 0), Undo, Redo], ".1##/.1##")]
    #[case::in_order(&[open(3, 0), flag(2, 0), Undo, Undo, Redo], "###2/####")]
    #[case::too_often(&[Redo, flag(2, 0), Undo, Redo, Redo], "##F#/####")]
    #[case::undone_again(&[open(3, 0), flag(2, 0), Undo, Redo, Undo], "###2/####")]
    fn rule_3_redo_brings_back_one_move(#[case] commands: &[Command], #[case] end: &str) {
        let rule = "`Redo` brings back the move that was undone last, if there is one. That move can be undone again.";
        check(rule, HIDDEN, commands, end);
    }

    #[rstest]
    #[case::a_flag(flag(0, 0), "F1F#/####")]
    #[case::a_flag_taken_off(flag(2, 0), "#1##/####")]
    #[case::an_opening(open(2, 1), "#1F#/##2#")]
    #[case::a_chord(chord_on(1, 0), ".1F#/.12#")]
    #[case::a_mine(open(3, 1), "#1F#/###*")]
    #[case::the_move_that_was_undone(open(3, 0), "#1F2/####")]
    fn rule_4_a_new_move_ends_the_redos(#[case] new: Command, #[case] end: &str) {
        let rule = "After a new move, nothing is left to redo.";
        let commands = [open(3, 0), open(0, 0), Undo, Undo, new, Redo];
        check(rule, "#1F#/####", &commands, end);
    }

    #[rstest]
    #[case::open_again(&[open(3, 0), open(3, 0), Undo], HIDDEN)]
    #[case::open_a_flag(&[flag(2, 0), open(2, 0), Undo], HIDDEN)]
    #[case::flag_a_number(&[open(3, 0), flag(3, 0), Undo], HIDDEN)]
    #[case::chord_with_no_flag(&[open(3, 0), chord_on(3, 0), Undo], HIDDEN)]
    #[case::after_a_loss(&[open(2, 0), open(0, 0), Undo], HIDDEN)]
    #[case::a_chord_before_a_redo(&[open(3, 0), flag(0, 0), Undo, chord_on(3, 0), Redo], "F##2/####")]
    #[case::a_flag_before_a_redo(&[open(3, 0), flag(2, 0), Undo, flag(3, 0), Redo], "##F2/####")]
    #[case::before_a_redo(&[open(3, 0), flag(2, 0), Undo, open(3, 0), Redo], "##F2/####")]
    fn rule_5_a_move_with_no_effect_does_not_count(
        #[case] commands: &[Command],
        #[case] end: &str,
    ) {
        let rule = "A move that changes nothing is not remembered: `Undo` and `Redo` work as if it was never played.";
        check(rule, HIDDEN, commands, end);
    }

    #[rstest]
    #[case::play_goes_on(&[open(2, 0), Undo, open(3, 0)], "###2/####")]
    #[case::a_second_mine(&[open(2, 0), Undo, open(3, 1), Undo, Undo], "####/###*")]
    #[case::the_same_mine_redone(&[open(2, 0), Undo, Redo, Undo], "##*#/####")]
    #[case::back_to_the_start(&[flag(0, 0), open(2, 0), Undo, Undo, open(3, 1), Undo], "####/###*")]
    #[case::a_free_undo_before(&[flag(0, 0), Undo, open(2, 0), Undo], HIDDEN)]
    #[case::a_win_after(&[open(2, 0), Undo, open(0, 0), open(3, 0), open(2, 1), Undo], ".1#2/.1##")]
    #[case::a_win_before(&[open(0, 0), open(3, 0), open(2, 1), Undo, open(2, 0), Undo], ".1#2/.1##")]
    #[case::a_free_undo_after(&[open(2, 0), Undo, open(3, 0), Undo], HIDDEN)]
    fn rule_6_a_loss_is_undone_only_once(#[case] commands: &[Command], #[case] end: &str) {
        let rule = "`Undo` works on a lost game only once. After that, a loss is final. Other undos are free.";
        check(rule, HIDDEN, commands, end);
    }

    #[test]
    fn rule_6_a_loss_by_a_chord_counts_too() {
        let rule = "`Undo` works on a lost game only once, also if a chord opened the mine.";
        let commands = [chord_on(1, 0), Undo, open(3, 1), Undo];
        check(rule, ".1##/.1F#", &commands, ".1##/.1F*");
    }

    #[test]
    fn with_any_game_every_move_can_be_undone_and_redone() {
        let rule = Rule::of(
            "History::apply",
            "However long the game, `Undo` can go back to its start, and `Redo` forward to its end.",
        );
        for (board, mut dice) in games_in_play(16) {
            let (mut terrain, mut commands) = (board.terrain(), Vec::new());
            let mut states = vec![seen(&terrain)];
            for _ in 0..2 * board.size.cells() {
                let position = board.any_holding(SAFE, &mut dice);
                let mut around = board.size.neighbours(position);
                let command = if dice.random_bool(0.6) {
                    right_click(&mut terrain, position);
                    Command::Flag(position)
                } else if around.all(|p| board.cell(p) != '*' || board.sight(p) == 'F')
                    && dice.random_bool(0.5)
                {
                    chord(&mut terrain, position);
                    Command::Chord(position)
                } else {
                    left_click(&mut terrain, position);
                    Command::Open(position)
                };
                if states.last() != Some(&seen(&terrain)) {
                    states.push(seen(&terrain));
                    commands.push(command);
                }
            }
            let moves = commands.len();
            for (command, end) in [(Undo, &states[0]), (Redo, &states[moves])] {
                commands.extend(vec![command; moves]);
                let rule = rule.given(board.before(listed(&commands)));
                rule.text(after(board.terrain(), &commands), end);
            }
        }
    }

    #[test]
    fn with_any_length_of_game_no_move_is_forgotten() {
        const MOVES: usize = 1201;
        let rule = Rule::of(
            "History::apply",
            "However long the game, `Undo` can go back to its start, and `Redo` forward to its end.",
        );
        // Each flag is put on and taken off many times, so the same views come back.
        let cells = [at(2, 0), at(0, 1), at(3, 1), at(0, 1), at(1, 0)];
        let (mut history, mut terrain) = (History::default(), game(LAYOUT, HIDDEN));
        let mut views = vec![seen(&terrain)];
        let start = |then: &str| before(LAYOUT, HIDDEN, format!("{MOVES} × Flag{then}"));
        rule.given(start(""));
        for &cell in cells.iter().cycle().take(MOVES) {
            History::apply(&mut history, &mut terrain, Command::Flag(cell));
            views.push(seen(&terrain));
        }
        let undone = (1..=MOVES).map(|count| (Undo, count, MOVES - count));
        for (command, count, index) in undone.chain((1..=MOVES).map(|count| (Redo, count, count))) {
            History::apply(&mut history, &mut terrain, command);
            // To describe each of these thousands of commands would be slow.
            if seen(&terrain) != views[index] {
                let then = match command {
                    Undo => format!(", {count} × Undo"),
                    _ => format!(", {MOVES} × Undo, {count} × Redo"),
                };
                rule.given(start(&then)).text(seen(&terrain), &views[index]);
            }
        }
    }

    #[test]
    fn with_any_size_of_grid_each_cell_comes_back() {
        let rule = Rule::of(
            "History::apply",
            "`Undo` puts every cell back as it was before the last move, flags included. With no move to undo, it does nothing.",
        );
        for (columns, rows) in [(300, 2), (3, 270)] {
            let mut cells = vec![".".repeat(columns); rows];
            cells[0].replace_range(..2, "*1");
            cells[1].replace_range(..2, "11");
            let hidden = vec!["#".repeat(columns); rows].join("/");
            let terrain = || game(&cells.join("/"), &hidden);
            let (last, other) = ((columns - 1, rows - 1), (columns - 1, rows - 2));
            let commands = [
                flag(last.0, last.1),
                open(other.0, other.1),
                Undo,
                Undo,
                Redo,
            ];
            rule.given(format!(
                "{columns} × {rows} cells; then {}",
                listed(&commands)
            ))
            .text(
                after(terrain(), &commands),
                after(terrain(), &commands[..1]),
            );
        }
    }

    #[test]
    fn with_any_commands_the_six_rules_work_together() {
        let rule = Rule::of(
            "History::apply",
            "The chapter's six rules hold for any commands in any order, also from the middle of a game.",
        );
        let mut record = Record::new(&rule);
        for (index, (board, mut dice)) in games_in_play(32).into_iter().enumerate() {
            let commands: Vec<Command> = (0..4 + index * index / 8)
                .map(|_| any_command(&board, &mut dice))
                .collect();
            record.case(board.before(listed(&commands)), || {
                after(board.terrain(), &commands)
            });
        }
        snapshot!(rule, "undo_any_commands", record);
    }
}
