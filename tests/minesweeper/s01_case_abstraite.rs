use harness::{Rule, snapshot};
use minesweeper::s01_case_abstraite::CaseAbstraite;
use rstest::rstest;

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
            "A cell starts hidden, and `reveal` shows it for good.",
        )
        .given(format!("`is_hidden` after {reveals} calls of `reveal`"));
        let mut case = CaseAbstraite::new(at(1, 1));
        (0..reveals).for_each(|_| case.reveal());
        rule.equal(case.is_hidden(), reveals == 0);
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
}
