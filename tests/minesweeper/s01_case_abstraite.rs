use harness::{Record, Rule, snapshot};
use minesweeper::s01_case_abstraite::CaseAbstraite;
use rstest::rstest;

use crate::covers::any_positions;
use crate::support::at;

mod state {
    use super::*;

    #[rstest]
    #[case::a_corner(0, 0)]
    #[case::elsewhere(7, 3)]
    fn a_cell_knows_its_position(#[case] column: usize, #[case] row: usize) {
        let rule = Rule::of("CaseAbstraite::position", "A cell is where it was created.");
        rule.equal(
            CaseAbstraite::new(at(column, row)).position(),
            at(column, row),
        );
    }

    #[rstest]
    fn a_cell_is_hidden_until_it_is_revealed(#[values(0, 1, 2)] reveals: usize) {
        let rule = Rule::of(
            "CaseAbstraite::is_hidden",
            "A cell starts hidden, and stays revealed after `reveal`.",
        )
        .given(format!("`is_hidden` after {reveals} calls of `reveal`"));
        let mut case = CaseAbstraite::new(at(1, 1));
        (0..reveals).for_each(|_| case.reveal());
        rule.equal(case.is_hidden(), reveals == 0);
    }

    #[test]
    fn with_any_position_a_cell_stays_there() {
        let rule = Rule::of(
            "CaseAbstraite::position",
            "A cell starts hidden at any position, and is still there once it is revealed.",
        );
        for position in any_positions() {
            let rule = rule.given(format!("the position and `is_hidden` of a cell made at {position}, before and after `reveal`"));
            let mut case = CaseAbstraite::new(position);
            rule.equal((case.position(), case.is_hidden()), (position, true));
            case.reveal();
            rule.equal((case.position(), case.is_hidden()), (position, false));
        }
    }
}

mod flags {
    use super::*;

    fn story(actions: &[&str]) -> String {
        let mut case = CaseAbstraite::new(at(1, 1));
        let mut story = String::new();
        for &action in actions {
            match action {
                "toggle_flag" => case.toggle_flag(),
                "reveal" => case.reveal(),
                _ => {}
            }
            let (hidden, flagged) = (case.is_hidden(), case.is_flagged());
            story += &format!("after {action}: hidden {hidden}, flagged {flagged}\n");
        }
        story
    }

    #[test]
    fn a_flag_comes_and_goes() {
        let rule = Rule::of(
            "CaseAbstraite::toggle_flag",
            "Each toggle plants or removes the flag, and the cell stays hidden.",
        );
        snapshot!(
            rule,
            "abstraite_toggle",
            story(&["new", "toggle_flag", "toggle_flag", "toggle_flag"])
        );
    }

    #[test]
    fn a_revealed_cell_cannot_be_flagged() {
        let rule = Rule::of(
            "CaseAbstraite::toggle_flag",
            "A revealed cell cannot be flagged.",
        );
        snapshot!(
            rule,
            "abstraite_revealed",
            story(&["reveal", "toggle_flag"])
        );
    }

    #[test]
    fn revealing_drops_the_flag() {
        let rule = Rule::of(
            "CaseAbstraite::reveal",
            "Revealing a flagged cell works, and drops the flag.",
        );
        snapshot!(rule, "abstraite_dropped", story(&["toggle_flag", "reveal"]));
    }

    #[test]
    fn with_any_calls_the_state_follows_the_diagram() {
        let rule = Rule::of(
            "CaseAbstraite::toggle_flag",
            "Each toggle changes the flag of a hidden cell. After `reveal`, the cell stays revealed and with no flag, whatever follows.",
        );
        let mut record = Record::new(&rule);
        let (toggle, reveal) = ("toggle_flag", "reveal");
        for toggles in [0, 1, 2, 5] {
            for ending in [
                [reveal, toggle, toggle, toggle],
                [reveal, reveal, toggle, reveal],
            ] {
                let actions = [&vec![toggle; toggles][..], &ending].concat();
                record.case(format!("a new cell, then {}", actions.join(", ")), || {
                    story(&actions)
                });
            }
        }
        snapshot!(rule, "abstraite_any_calls", record);
    }

    #[test]
    fn with_any_position_a_flag_does_not_move_the_cell() {
        let rule = Rule::of(
            "CaseAbstraite::toggle_flag",
            "A cell can be flagged at any position, and stays there.",
        );
        for position in any_positions() {
            let rule = rule.given(format!(
                "the position and `is_flagged` of a cell made at {position}, after one toggle"
            ));
            let mut case = CaseAbstraite::new(position);
            case.toggle_flag();
            rule.equal((case.position(), case.is_flagged()), (position, true));
        }
    }
}
