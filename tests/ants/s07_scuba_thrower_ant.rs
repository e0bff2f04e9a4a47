use ants::s07_scuba_thrower_ant::{ScubaThrowerAnt, ants};
use ants::{Move, Rules, maker};
use harness::snapshot;
use rstest::rstest;

use crate::boards::{Bees, Boards, check_chance};
use crate::reach::check_reach;
use crate::support::{Scene, Stage, at, check_habits, check_profile};

fn stage() -> Stage {
    Stage::new(Rules::BASIC.with_water(), &ants())
}

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    stage().scene(function, rule, tunnel)
}

mod diving {
    use super::*;

    #[test]
    fn a_scuba_thrower_has_its_figures() {
        check_profile(
            "ScubaThrowerAnt::profile",
            maker::<ScubaThrowerAnt>,
            "scuba (S): cost 5, armor 1, damage 1",
        );
    }

    #[test]
    fn it_can_stand_in_water() {
        scene("ScubaThrowerAnt", "A scuba thrower is watersafe.", ". | ~").plays(
            Move::Deploy("scuba", at(1)),
            Ok(()),
            ". | ~ scuba:1",
        );
    }

    #[test]
    fn it_still_blocks_bees() {
        check_habits(
            "ScubaThrowerAnt",
            maker::<ScubaThrowerAnt>,
            "A scuba thrower is watersafe, and blocks bees as a thrower does.",
            "blocks, watersafe",
        );
    }
}

mod throwing {
    use super::*;

    const RULE: &str =
        "A scuba thrower throws like a thrower: one leaf, at the nearest bee 0 to 3 places ahead.";

    #[rstest]
    #[case::in_its_own_place("scuba B1 | .", "scuba:1 | .")]
    #[case::the_nearest("scuba | . | B3 | B3", "scuba:1 | B2 | B3 | .")]
    #[case::boosted("scuba+ | . | B3", "scuba:1+ | B1 | .")]
    fn it_hits_one_bee(#[case] before: &str, #[case] after: &str) {
        scene("ScubaThrowerAnt::action", RULE, before).turns(&[after]);
    }

    #[test]
    fn its_range_is_three() {
        let (rule, film) = scene("ScubaThrowerAnt::action", RULE, "scuba | . | . | . | B3").film(4);
        snapshot!(rule, "scuba_range", film);
    }

    #[test]
    fn with_any_board_it_hits_the_nearest_bee_ahead() {
        let boards = Boards {
            stage: stage(),
            subjects: &["scuba", "~ scuba", "scuba B"],
            others: &[".", ".", ".", "~", "B", "~ B", "scuba"],
            bees: Bees::Still,
            turns: 3,
        };
        let (rule, record) = boards.record("ScubaThrowerAnt::action", RULE);
        snapshot!(rule, "scuba_boards", record);
    }

    #[test]
    fn with_several_bees_it_hits_one_at_random() {
        check_chance(
            &stage(),
            "ScubaThrowerAnt::action",
            "A scuba thrower hits one bee, chosen at random, of the nearest place that has bees in its range.",
            "scuba | B3 B5 | B2",
            &["scuba:1 | B2 B5 | B2", "scuba:1 | B3 B4 | B2"],
        );
    }

    #[test]
    fn with_a_bee_anywhere_it_reaches_only_its_range() {
        check_reach(
            "ScubaThrowerAnt::action",
            maker::<ScubaThrowerAnt>,
            RULE,
            0..=3,
        );
    }
}
