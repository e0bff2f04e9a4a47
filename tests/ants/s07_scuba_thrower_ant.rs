use ants::s07_scuba_thrower_ant::{ScubaThrowerAnt, ants};
use ants::{Move, Rules, maker};
use harness::snapshot;
use rstest::rstest;

use crate::support::{Scene, Stage, at, check_profile};

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    Stage::new(Rules::BASIC.with_water(), &ants()).scene(function, rule, tunnel)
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
}
