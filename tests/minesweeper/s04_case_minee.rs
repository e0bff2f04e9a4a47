use harness::{Rule, snapshot};
use minesweeper::s03_case_vide_propagation::open;
use minesweeper::s04_case_minee::CaseMinee;
use minesweeper::{Case, Playable, Value};
use rstest::rstest;

use crate::support::{at, described, reaction, rows, seen, terrain};

mod content {
    use super::*;

    #[test]
    fn a_mine_is_a_mine() {
        let rule = Rule::of(
            "CaseMinee::value",
            "A mined cell's value is `Value::Mine`, even while hidden.",
        );
        let mut case = CaseMinee::new(at(4, 2));
        rule.equal(Case::value(&case), Value::Mine);
        let rule = Rule::of(
            "CaseMinee::is_mined",
            "A mined cell is mined, and has the state of any cell.",
        )
        .given("a new mine at column 4, row 2, flagged through `base_mut`");
        Case::base_mut(&mut case).toggle_flag();
        snapshot!(rule, "minee_flagged", described(&case));
    }
}

mod reactions {
    use super::*;

    #[rstest]
    #[case::click("click", Playable::click, "revealed, answers Stop")]
    #[case::propagate("propagate", Playable::propagate, "hidden, answers Stop")]
    fn only_a_click_reveals_a_mine(
        #[case] method: &str,
        #[case] call: fn(&mut CaseMinee) -> minesweeper::Spread,
        #[case] expected: &str,
    ) {
        let rule = Rule::of(
            &format!("CaseMinee::{method}"),
            "Only a click reveals a mine, and a mine never spreads.",
        )
        .given(format!("`{method}` on a hidden mine"));
        rule.text(reaction(CaseMinee::new(at(0, 0)), call), expected);
    }

    #[test]
    fn without_numbers_a_click_reveals_every_safe_cell_in_reach() {
        let layout = "...*.../.*...**/.....*./..*..**";
        let rule = Rule::of(
            "CaseMinee::propagate",
            "With mines and no numbers, a click reveals every safe cell that it can reach.",
        )
        .given(format!("a click at the top left of\n{}", rows(layout)));
        let mut terrain = terrain(layout);
        open(&mut terrain, at(0, 0));
        snapshot!(rule, "minee_checkpoint", seen(&terrain));
    }
}
