use harness::{Record, Rule, snapshot};
use minesweeper::s09_chord::chord;
use minesweeper::{Dice, Position};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rstest::rstest;

use crate::boards::{Board, NUMBERS, SAFE, any_of, games_in_play};
use crate::support::{at, before, game, rows, seen, symbol_in};

const LAYOUT: &str = "*1..1*/11..11/......";

mod around_a_number {
    use super::*;

    fn after(text: &str, view: &str) -> (Rule, String) {
        chorded(text, LAYOUT, view, at(1, 1))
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
        chorded(text, "*2*/121", view, position)
    }

    fn chorded(text: &str, layout: &str, view: &str, position: Position) -> (Rule, String) {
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

    /// The 1 in a corner is out of reach, so no order of the clicks can win the game before the mine.
    #[rstest]
    #[case::from_the_top("..../.111/.1*1", "F###/#1##/####", at(1, 1))]
    #[case::from_the_bottom("1*1./111./....", "####/##1#/###F", at(2, 1))]
    fn the_flags_are_counted_once(
        #[case] layout: &str,
        #[case] view: &str,
        #[case] position: Position,
    ) {
        let text = "The flags are counted once, before any click. The chord goes on if a spread drops a wrong flag.";
        let (rule, seen) = chorded(text, layout, view, position);
        let mines = seen.matches('*').count();
        rule.text(format!("mines revealed: {mines}"), "mines revealed: 1");
    }

    #[rstest]
    #[case::from_the_top(".../.11/.1*", "F##/#1#/###")]
    #[case::from_the_bottom("*1./11./...", "###/#1#/##F")]
    fn the_win_ends_the_chord(#[case] layout: &str, #[case] view: &str) {
        let text = "A chord that wins the game opens nothing after that. In any order, it cannot open both the clearing and the mine.";
        let (rule, seen) = chorded(text, layout, view, at(1, 1));
        let is_all_open = seen == rows(layout);
        rule.text(
            format!("every cell is open: {is_all_open}"),
            "every cell is open: false",
        );
    }

    /// A game in play, with one revealed number that has a flag on each of its mines and no other.
    #[derive(Clone)]
    struct Ready {
        board: Board,
        center: Position,
        mines: Vec<Position>,
        safe: Vec<Position>,
    }

    impl Ready {
        /// `count` of them. Every other one is at the highest number of its board, since high
        /// numbers are rare.
        fn all(count: usize) -> Vec<(Self, Dice)> {
            let ready = |(index, (mut board, mut dice)): (usize, (Board, Dice))| {
                let mut numbers = board.holding(NUMBERS);
                numbers.shuffle(&mut dice);
                if index % 2 == 0 {
                    numbers.sort_by_key(|&p| board.cell(p));
                }
                let center = numbers.pop().unwrap();
                let (mines, safe): (Vec<_>, Vec<_>) = board
                    .size
                    .neighbours(center)
                    .partition(|&p| board.cell(p) == '*');
                board.cover(center, 'R');
                mines.iter().for_each(|&p| board.cover(p, 'F'));
                for &p in &safe {
                    let covers = if board.cell(p) == '.' { "#" } else { "###R" };
                    board.cover(p, any_of(covers, &mut dice));
                }
                (
                    Self {
                        board,
                        center,
                        mines,
                        safe,
                    },
                    dice,
                )
            };
            games_in_play(count)
                .into_iter()
                .enumerate()
                .map(ready)
                .collect()
        }

        fn given(&self) -> String {
            self.board.before(format!("`chord` at {}", self.center))
        }

        fn chorded(&self) -> String {
            let mut terrain = self.board.terrain();
            chord(&mut terrain, self.center);
            seen(&terrain)
        }

        fn check_nothing_happens(&self, text: &str) {
            let rule = Rule::of("chord", text).given(self.given());
            rule.text(self.chorded(), self.board.seen());
        }
    }

    /// With the right flags no mine is opened, so the order of the clicks cannot change the result.
    #[test]
    fn with_any_board_the_right_flags_open_the_other_neighbours() {
        let rule = Rule::of(
            "chord",
            "Any revealed number with that many flags around it left-clicks each of its neighbours, and no other cell.",
        );
        let mut record = Record::new(&rule);
        for (ready, _) in Ready::all(40) {
            record.case(ready.given(), || ready.chorded());
        }
        snapshot!(rule, "chord_any_board", record);
    }

    #[test]
    fn with_any_number_no_neighbour_is_forgotten() {
        let rule = Rule::of(
            "chord",
            "Any number, anywhere on the board, opens all its neighbours that have no flag.",
        );
        for (ready, _) in Ready::all(160) {
            let rule = rule.given(ready.given());
            let after = ready.chorded().replace('\n', "/");
            let is_hidden = |&&p: &&Position| symbol_in(&after, p) == '#';
            let left = ready.safe.iter().filter(is_hidden).count();
            rule.text(format!("neighbours left: {left}"), "neighbours left: 0");
        }
    }

    #[test]
    fn with_any_board_another_count_of_flags_does_nothing() {
        let text = "If the flags around a number are fewer or more than the number, nothing happens. Flags further away do not count.";
        for (ready, mut dice) in Ready::all(96) {
            let mut fewer = ready.clone();
            ready.mines[..dice.random_range(1..=ready.mines.len())]
                .iter()
                .for_each(|&p| fewer.board.cover(p, '#'));
            fewer.check_nothing_happens(text);
            if let Some(&extra) = ready.safe.choose(&mut dice) {
                let mut more = ready;
                more.board.cover(extra, 'F');
                more.check_nothing_happens(text);
            }
        }
    }

    #[test]
    fn with_any_board_only_a_revealed_number_opens_anything() {
        let text = "On a cell that is hidden, flagged or empty, nothing happens, whatever the flags around it.";
        for (mut ready, mut dice) in Ready::all(48) {
            for cover in ['#', 'F'] {
                ready.board.cover(ready.center, cover);
                ready.check_nothing_happens(text);
            }
            if let Some(&empty) = ready.board.holding(".").choose(&mut dice) {
                ready.board.scatter(SAFE, "#", &mut dice);
                ready.board.cover(empty, 'R');
                ready.center = empty;
                ready.check_nothing_happens(text);
            }
        }
    }

    #[test]
    fn with_any_board_wrong_flags_set_one_mine_off() {
        let rule = Rule::of(
            "chord",
            "Flags are counted, not checked. With wrong flags, the chord opens one mine that has no flag, and stops.",
        );
        for (mut ready, mut dice) in Ready::all(160) {
            // No spread may start: it could drop a wrong flag, or win the game before the mine.
            let has_clearing = ready.safe.iter().any(|&p| ready.board.cell(p) == '.');
            if has_clearing || ready.safe.is_empty() {
                continue;
            }
            ready.mines.shuffle(&mut dice);
            let wrong = dice.random_range(1..=ready.mines.len().min(ready.safe.len()));
            for (&mine, &safe) in ready.mines.iter().zip(&ready.safe).take(wrong) {
                ready.board.cover(mine, '#');
                ready.board.cover(safe, 'F');
            }
            let rule = rule.given(ready.given());
            let words = |mines, view: &str| {
                format!(
                    "mines revealed: {mines}, flags: {}",
                    view.matches('F').count()
                )
            };
            let after = ready.chorded();
            rule.text(
                words(after.matches('*').count(), &after),
                words(1, &ready.board.view),
            );
        }
    }
}
