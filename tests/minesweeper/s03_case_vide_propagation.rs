use std::cell::Cell;
use std::rc::Rc;

use harness::{Record, Rule, cases, snapshot};
use minesweeper::s01_case_abstraite::CaseAbstraite;
use minesweeper::s02_case_vide::CaseVide;
use minesweeper::s03_case_vide_propagation::open;
use minesweeper::{Case, Playable, Position, Size, Spread, TerrainMine, Value};
use rstest::rstest;

use crate::boards::{Board, any_of, any_position, any_size, in_words};
use crate::covers::{COVERS, reaction_under};
use crate::support::{at, before, game, reaction, rows, seen, size_of, symbol_in};

mod reactions {
    use super::*;

    #[test]
    fn a_click_reveals_and_spreads() {
        let rule = Rule::of(
            "CaseVide::click",
            "A clicked empty cell is revealed, and asks to spread.",
        );
        let outcome = reaction(CaseVide::new(at(0, 0)), Playable::click);
        rule.text(outcome, "revealed, answers ToNeighbours");
    }

    #[rstest]
    #[case::hidden("hidden", |_: &mut CaseAbstraite| {}, "ToNeighbours")]
    #[case::flagged("flagged", CaseAbstraite::toggle_flag, "ToNeighbours")]
    #[case::revealed("already revealed", CaseAbstraite::reveal, "Stop")]
    fn only_a_hidden_cell_passes_the_spread_on(
        #[case] state: &str,
        #[case] prepare: fn(&mut CaseAbstraite),
        #[case] answer: &str,
    ) {
        let rule = Rule::of(
            "CaseVide::propagate",
            "`propagate` acts as a click on a hidden cell, flagged or not, and otherwise stops.",
        )
        .given(format!("a cell that is {state}"));
        let mut case = CaseVide::new(at(0, 0));
        prepare(Case::base_mut(&mut case));
        rule.text(
            reaction(case, Playable::propagate),
            format!("revealed, answers {answer}"),
        );
    }

    #[test]
    fn with_any_cover_a_click_reveals_and_spreads() {
        let rule = Rule::of(
            "CaseVide::click",
            "`click` reveals the cell and asks to spread, even if it is flagged or already revealed.",
        );
        for cover in &COVERS {
            let rule = rule.given(format!("a cell that is {}", cover.name));
            let outcome = reaction_under(cover, CaseVide::new(at(4, 7)), Playable::click);
            rule.text(outcome, "revealed, answers ToNeighbours");
        }
    }
}

mod clearing {
    use super::*;

    /// Stands in for the cells of later steps: only a click reveals it, and it never spreads.
    struct Wall(CaseAbstraite, Value);

    impl Case for Wall {
        fn base(&self) -> &CaseAbstraite {
            &self.0
        }

        fn base_mut(&mut self) -> &mut CaseAbstraite {
            &mut self.0
        }

        fn value(&self) -> Value {
            self.1
        }

        fn is_mined(&self) -> bool {
            self.1 == Value::Mine
        }
    }

    impl Playable for Wall {
        fn click(&mut self) -> Spread {
            self.0.reveal();
            Spread::Stop
        }

        fn propagate(&mut self) -> Spread {
            Spread::Stop
        }
    }

    fn walled(layout: &str) -> TerrainMine {
        TerrainMine::from_fn(size_of(layout), |position| {
            match symbol_in(layout, position) {
                '*' => Box::new(Wall(CaseAbstraite::new(position), Value::Mine)),
                'o' => Box::new(Wall(CaseAbstraite::new(position), Value::Empty)),
                _ => Box::new(CaseVide::new(position)),
            }
        })
    }

    fn opened(text: &str, layout: &str, column: usize, row: usize) -> (Rule, String) {
        let click = at(column, row);
        let walls = if layout.contains('*') {
            ", where * is a cell that answers `Stop`"
        } else {
            ""
        };
        let given = format!("a click at {click} of this board{walls}:\n{}", rows(layout));
        let rule = Rule::of("open", text).given(given);
        let mut terrain = walled(layout);
        open(&mut terrain, click);
        (rule, seen(&terrain))
    }

    #[rstest]
    #[case::one_cell(".", 0, 0)]
    #[case::from_a_corner("......../......../......../........", 7, 3)]
    #[case::from_the_middle("...../...../...../...../...../.....", 2, 3)]
    fn one_click_reveals_a_grid_of_empty_cells(
        #[case] layout: &str,
        #[case] column: usize,
        #[case] row: usize,
    ) {
        let (rule, seen) = opened(
            "With only empty cells, one click reveals the whole grid.",
            layout,
            column,
            row,
        );
        rule.text(seen, rows(layout));
    }

    #[test]
    fn the_spread_goes_round_corners_and_stops_at_walls() {
        let text = "The spread calls `propagate` on all eight neighbours, and ends at cells that answer `Stop`.";
        let (rule, seen) = opened(text, "..*...*../..*.*.*../**..*.*..", 0, 0);
        snapshot!(rule, "propagation_walls", seen);
    }

    #[test]
    fn a_click_that_answers_stop_does_not_spread() {
        let (rule, seen) = opened(
            "The first cell gets `click`. If it answers `Stop`, nothing spreads.",
            ".*.",
            1,
            0,
        );
        rule.text(seen, "#*#");
    }

    #[test]
    fn the_spread_trusts_answers_and_not_values() {
        let text = "`open` decides by the answers alone. Here o is empty and safe, but its `propagate` leaves it hidden and answers `Stop`.";
        let (rule, seen) = opened(text, "..o.", 0, 0);
        rule.text(seen, "..##");
    }

    #[test]
    fn the_spread_is_not_held_by_a_flag() {
        let (layout, view) = (".....", "##F##");
        let rule = Rule::of(
            "open",
            "The spread reveals a flagged safe cell, and goes on.",
        )
        .given(before(layout, view, "a click on the left"));
        let mut terrain = game(layout, view);
        open(&mut terrain, at(0, 0));
        rule.text(seen(&terrain), layout);
    }

    #[test]
    fn with_any_board_the_spread_goes_as_far_as_it_can() {
        let rule = Rule::of(
            "open",
            "The spread goes in every direction, through flags, as far as cells ask for it. Here * is a cell that answers `Stop`.",
        );
        let mut record = Record::new(&rule);
        for mut case in cases(32, 2..=9) {
            let (size, dice) = (any_size(&mut case), &mut case.dice);
            let click = any_position(size, dice);
            let mut board = Board::from_fn(size, &mut |p| {
                if p == click {
                    '.'
                } else {
                    any_of("......*****", dice)
                }
            });
            board.scatter(".*", "####F", dice);
            record.case(board.before(format!("`open` at {click}")), || {
                let mut terrain = walled(&board.layout);
                for flag in size.positions().filter(|&p| board.sight(p) == 'F') {
                    Case::base_mut(terrain.case_mut(flag)).toggle_flag();
                }
                open(&mut terrain, click);
                seen(&terrain)
            });
        }
        snapshot!(rule, "propagation_any_board", record);
    }

    #[rstest]
    #[case::one_long_row(70, 1, at(69, 0))]
    #[case::one_long_column(1, 70, at(0, 69))]
    #[case::a_wide_grid(30, 10, at(0, 9))]
    #[case::two_digits_both_ways(13, 13, at(6, 6))]
    fn with_any_size_an_empty_grid_is_cleared(
        #[case] columns: usize,
        #[case] rows: usize,
        #[case] click: Position,
    ) {
        let size = Size { columns, rows };
        let rule = Rule::of(
            "open",
            "With only empty cells, one click reveals the whole grid, however far it goes.",
        )
        .given(format!(
            "how many cells are still hidden in {}, after a click at {click}",
            in_words(size)
        ));
        let mut terrain = TerrainMine::from_fn(size, |p| Box::new(CaseVide::new(p)));
        open(&mut terrain, click);
        rule.equal(seen(&terrain).matches('#').count(), 0);
    }

    #[test]
    fn with_any_turns_a_winding_clearing_is_followed() {
        let layout =
            "............/***********./............/.***********/".repeat(3) + "............";
        let text = "The spread follows a clearing to its end, however long and winding it is.";
        let (rule, seen) = opened(text, &layout, 0, 0);
        rule.text(seen, rows(&layout).replace('*', "#"));
    }

    /// A kind of cell that no step has: it asks to spread once, whatever it holds and shows.
    struct Relay {
        wall: Wall,
        has_spread: bool,
        clicks: Rc<Cell<usize>>,
    }

    impl Case for Relay {
        fn base(&self) -> &CaseAbstraite {
            Case::base(&self.wall)
        }

        fn base_mut(&mut self) -> &mut CaseAbstraite {
            Case::base_mut(&mut self.wall)
        }

        fn value(&self) -> Value {
            Case::value(&self.wall)
        }

        fn is_mined(&self) -> bool {
            Case::is_mined(&self.wall)
        }
    }

    impl Playable for Relay {
        fn click(&mut self) -> Spread {
            self.clicks.set(self.clicks.get() + 1);
            Playable::propagate(self)
        }

        fn propagate(&mut self) -> Spread {
            match std::mem::replace(&mut self.has_spread, true) {
                false => Spread::ToNeighbours,
                true => Spread::Stop,
            }
        }
    }

    #[test]
    fn with_new_kinds_of_cell_only_the_answers_count() {
        let rule = Rule::of(
            "open",
            "`open` calls `click` once, on the first cell, and `propagate` on each neighbour. It decides by the answers, not by what a cell holds or by its flag.",
        );
        for value in [Value::Empty, Value::Number(2), Value::Mine] {
            for cover in &COVERS {
                for (first, expected_clicks) in [(0, 0), (2, 1)] {
                    // An answer may skip revealed neighbours, as the chapter's example does.
                    if cover.is_revealed && first != 2 {
                        continue;
                    }
                    let rule = rule.given(format!(
                        "the row ..?.. and `open` at column {first}. The cell ? holds {value:?}, is {}, and answers `ToNeighbours` to its first call",
                        cover.name
                    ));
                    let clicks = Rc::new(Cell::new(0));
                    let mut terrain = TerrainMine::from_fn(size_of("..?.."), |p| match p.column {
                        2 => Box::new(Relay {
                            wall: Wall(CaseAbstraite::new(p), value),
                            has_spread: false,
                            clicks: Rc::clone(&clicks),
                        }),
                        _ => Box::new(CaseVide::new(p)),
                    });
                    cover.put_on(Case::base_mut(terrain.case_mut(at(2, 0))));
                    open(&mut terrain, at(first, 0));
                    let mut row = seen(&terrain);
                    row.replace_range(2..3, "?");
                    rule.text(
                        format!("{row} and {} calls of `click` on ?", clicks.get()),
                        format!("..?.. and {expected_clicks} calls of `click` on ?"),
                    );
                }
            }
        }
    }
}
