use ants::s11_queen_ant::{QueenAnt, ants};
use ants::{Move, Rules, ThrowerAnt, maker};
use ants::{s05_fire_ant::FireAnt, s10_bodyguard_ant::BodyguardAnt};
use harness::snapshot;
use rstest::rstest;

use crate::support::{Scene, Stage, at, check_profile};

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    let others = [maker::<ThrowerAnt>, maker::<FireAnt>, maker::<BodyguardAnt>];
    let rules = Rules::BASIC.with_water().with_containers();
    Stage::new(rules, &[&ants()[..], &others].concat()).scene(function, rule, tunnel)
}

mod throwing {
    use super::*;

    #[test]
    fn a_queen_has_her_figures() {
        check_profile(
            "QueenAnt::profile",
            maker::<QueenAnt>,
            "queen (Q): cost 6, armor 1, damage 1",
        );
    }

    #[test]
    fn she_is_a_scuba_thrower() {
        scene(
            "QueenAnt",
            "The queen is watersafe, and throws like a thrower. She does not boost herself.",
            "~ | . | . | . | B3",
        )
        .plays(
            Move::Deploy("queen", at(0)),
            Ok(()),
            "~ queen:1 | . | . | . | B3",
        )
        .turns(&["~ queen:1 | . | . | B3 | .", "~ queen:1 | . | B2 | . | ."]);
    }
}

mod boosting {
    use super::*;

    #[rstest]
    #[case::both_sides(
        "post | post | queen | post | post",
        "post:1 | post:1+ | queen:1 | post:1+ | post:1"
    )]
    #[case::next_to_the_end("queen | post | post", "queen:1 | post:1+ | post:1")]
    #[case::only_in_her_tunnel("post | queen / post | post", "post:1+ | queen:1 / post:1 | post:1")]
    #[case::inside_a_guard("queen | bodyguard post", "queen:1 | bodyguard:2+(post:1+)")]
    #[case::from_inside_a_guard("bodyguard queen | post", "bodyguard:2(queen:1) | post:1+")]
    fn a_boost_reaches_the_two_places_next_to_hers(#[case] before: &str, #[case] after: &str) {
        let rule = "The queen boosts every ant, contained or not, in the two places next to hers in her tunnel, and no other. Place 0 has none before it. A + is `is_boosted`.";
        scene("QueenAnt::action", rule, before).turns(&[after]);
    }

    #[test]
    fn an_ant_is_boosted_once_and_for_good() {
        let rule = "An ant's damage is doubled once, however many turns pass. The bee is out of the queen's range at first.";
        let (rule, film) = scene(
            "QueenAnt::action",
            rule,
            "queen | thrower | . | . | . | . | B9",
        )
        .film(4);
        snapshot!(rule, "queen_boosts_once", film);
    }

    #[test]
    fn a_newcomer_is_boosted_too() {
        scene(
            "QueenAnt::action",
            "The queen boosts on each action, so an ant that comes later is boosted too.",
            "queen | .",
        )
        .turns(&["queen:1 | ."])
        .plays(Move::Deploy("post", at(1)), Ok(()), "queen:1 | post:1")
        .turns(&["queen:1 | post:1+"]);
    }

    #[test]
    fn a_boosted_fire_ant_burns_for_six() {
        scene(
            "QueenAnt::action",
            "A boost doubles the damage, so a fire ant does 6. The queen's own leaf does 1.",
            "queen | fire B9",
        )
        .turns(&["queen:1 | B2"]);
    }
}
