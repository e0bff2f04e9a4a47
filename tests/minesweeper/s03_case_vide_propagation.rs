use harness::{Rule, snapshot};
use minesweeper::s01_case_abstraite::CaseAbstraite;
use minesweeper::s02_case_vide::CaseVide;
use minesweeper::s03_case_vide_propagation::open;
use minesweeper::{Case, Playable, Spread, TerrainMine, Value};
use rstest::rstest;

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

    fn opened(text: &str, layout: &str, column: usize, row: usize) -> (Rule, String) {
        let click = at(column, row);
        let given = format!(
            "a click at {click}, where * is a cell that answers `Stop`\n{}",
            rows(layout)
        );
        let rule = Rule::of("open", text).given(given);
        let mut terrain = TerrainMine::from_fn(size_of(layout), |position| {
            match symbol_in(layout, position) {
                '*' => Box::new(Wall(CaseAbstraite::new(position), Value::Mine)),
                'o' => Box::new(Wall(CaseAbstraite::new(position), Value::Empty)),
                _ => Box::new(CaseVide::new(position)),
            }
        });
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
}
