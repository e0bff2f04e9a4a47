use harness::{Rule, snapshot};
use minesweeper::s03_case_vide_propagation::open;
use minesweeper::s04_case_minee::CaseMinee;
use minesweeper::{Case, Playable, Value};
use rstest::rstest;

use crate::covers::{COVERS, check_content, check_state, reaction_under};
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

    #[test]
    fn with_any_position_and_cover_it_is_a_mine() {
        check_state("CaseMinee", &|p| Box::new(CaseMinee::new(p)));
        check_content("CaseMinee", &|p| Box::new(CaseMinee::new(p)), Value::Mine);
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

    #[test]
    fn with_any_cover_a_click_reveals_the_mine() {
        let rule = Rule::of(
            "CaseMinee::click",
            "`click` leaves the mine revealed and answers `Stop`, even if it is flagged or already revealed.",
        );
        for cover in &COVERS {
            let rule = rule.given(format!("a mine that is {}", cover.name));
            let outcome = reaction_under(cover, CaseMinee::new(at(5, 3)), Playable::click);
            rule.text(outcome, "revealed, answers Stop");
        }
    }

    #[test]
    fn with_any_cover_a_neighbour_changes_nothing() {
        let rule = Rule::of(
            "CaseMinee::propagate",
            "`propagate` leaves a mine as it is, with its flag if it has one, and answers `Stop`.",
        );
        for cover in &COVERS {
            let rule = rule.given(format!("a mine that is {}", cover.name));
            let after = |call| reaction_under(cover, CaseMinee::new(at(5, 3)), call);
            rule.text(
                after(Playable::propagate),
                after(|_| minesweeper::Spread::Stop),
            );
        }
    }
}
