use harness::{Rule, snapshot};
use minesweeper::s03_case_vide_propagation::open;
use minesweeper::s05_case_numerotee::CaseNumerotee;
use minesweeper::{Case, Playable, Value};
use rstest::rstest;

use crate::covers::{COVERS, check_content, check_state, reaction_under};
use crate::support::{at, before, described, game, reaction, seen};

mod content {
    use super::*;

    #[rstest]
    fn a_numbered_cell_remembers_its_number(#[values(1, 3, 8)] number: usize) {
        let rule = Rule::of(
            "CaseNumerotee::value",
            "A numbered cell's value is the number that it was created with.",
        );
        rule.equal(
            Case::value(&CaseNumerotee::new(at(2, 5), number)),
            Value::Number(number),
        );
    }

    #[test]
    fn the_mines_around_do_not_make_it_mined() {
        let rule = Rule::of(
            "CaseNumerotee::is_mined",
            "A numbered cell is not mined, and has the state of any cell.",
        )
        .given("a new 3 at column 2, row 5, flagged through `base_mut`");
        let mut case = CaseNumerotee::new(at(2, 5), 3);
        Case::base_mut(&mut case).toggle_flag();
        snapshot!(rule, "numerotee_flagged", described(&case));
    }

    #[test]
    fn with_any_number_and_cover_it_keeps_its_number() {
        check_state("CaseNumerotee", &|p| {
            Box::new(CaseNumerotee::new(p, 1 + p.row % 8))
        });
        for number in 1..=8 {
            check_content(
                "CaseNumerotee",
                &|p| Box::new(CaseNumerotee::new(p, number)),
                Value::Number(number),
            );
        }
    }
}

mod reactions {
    use super::*;

    #[rstest]
    #[case::click("click", Playable::click)]
    #[case::propagate("propagate", Playable::propagate)]
    fn a_number_is_revealed_and_never_spreads(
        #[case] method: &str,
        #[case] call: fn(&mut CaseNumerotee) -> minesweeper::Spread,
    ) {
        let rule = Rule::of(
            &format!("CaseNumerotee::{method}"),
            "A number is revealed by a click or by a neighbour, and never spreads.",
        )
        .given(format!("`{method}` on a hidden number"));
        rule.text(
            reaction(CaseNumerotee::new(at(0, 0), 2), call),
            "revealed, answers Stop",
        );
    }

    #[test]
    fn a_clearing_ends_on_its_border_of_numbers() {
        let (layout, view) = ("..1*1./..222./..1*1.", "######/##F###/######");
        let rule = Rule::of("CaseNumerotee::propagate", "A clearing is revealed with its border of numbers, flagged or not, and nothing beyond.")
            .given(before(layout, view, "a click at the top left"));
        let mut terrain = game(layout, view);
        open(&mut terrain, at(0, 0));
        snapshot!(rule, "numerotee_border", seen(&terrain));
    }

    #[rstest]
    #[case::click("click", Playable::click)]
    #[case::propagate("propagate", Playable::propagate)]
    fn with_any_number_and_cover_it_is_revealed_and_stops(
        #[case] method: &str,
        #[case] call: fn(&mut CaseNumerotee) -> minesweeper::Spread,
    ) {
        let rule = Rule::of(
            &format!("CaseNumerotee::{method}"),
            "Any number ends up revealed and answers `Stop`, even if it is flagged or already revealed. It keeps its value.",
        );
        for number in 1..=8 {
            for cover in &COVERS {
                let rule = rule.given(format!("`{method}` on a {number} that is {}", cover.name));
                let mut case = CaseNumerotee::new(at(3, 6), number);
                cover.put_on(Case::base_mut(&mut case));
                call(&mut case);
                rule.equal(Case::value(&case), Value::Number(number));
                let outcome = reaction_under(cover, CaseNumerotee::new(at(3, 6), number), call);
                rule.text(outcome, "revealed, answers Stop");
            }
        }
    }
}
