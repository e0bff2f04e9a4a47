use harness::{Rule, snapshot};
use minesweeper::s02_case_vide::CaseVide;
use minesweeper::{Case, Value};
use rstest::rstest;

use crate::covers::{check_content, check_state};
use crate::support::{at, described};

mod shared_state {
    use super::*;

    #[rstest]
    #[case::a_corner(0, 0)]
    #[case::elsewhere(2, 5)]
    fn an_empty_cell_keeps_one_shared_state(#[case] column: usize, #[case] row: usize) {
        let rule = Rule::of(
            "CaseVide::new",
            "A new cell is hidden, at the given position.",
        );
        let mut case = CaseVide::new(at(column, row));
        rule.equal(Case::base(&case).position(), at(column, row));
        rule.given("`is_hidden`")
            .equal(Case::base(&case).is_hidden(), true);

        let rule = Rule::of(
            "CaseVide::base_mut",
            "A change made through `base_mut` is seen through `base`.",
        );
        Case::base_mut(&mut case).reveal();
        rule.given("`is_hidden` after `reveal`")
            .equal(Case::base(&case).is_hidden(), false);
    }

    #[test]
    fn with_any_position_and_cover_the_state_is_kept() {
        check_state("CaseVide", &|p| Box::new(CaseVide::new(p)));
    }
}

mod content {
    use super::*;

    #[test]
    fn an_empty_cell_is_empty_and_safe() {
        let rule = Rule::of(
            "CaseVide::value",
            "An empty cell's value is `Value::Empty`, even while hidden.",
        );
        let case = CaseVide::new(at(3, 1));
        rule.equal(Case::value(&case), Value::Empty);
        let rule = Rule::of("CaseVide::is_mined", "An empty cell is not mined.");
        snapshot!(rule, "vide_new", described(&case));
    }

    #[test]
    fn with_any_cover_it_is_empty_and_safe() {
        check_content("CaseVide", &|p| Box::new(CaseVide::new(p)), Value::Empty);
    }
}
