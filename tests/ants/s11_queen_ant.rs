use ants::s11_queen_ant::{QueenAnt, ants};
use ants::{Move, Rules, ThrowerAnt, maker};
use ants::{s05_fire_ant::FireAnt, s10_bodyguard_ant::BodyguardAnt};
use harness::snapshot;
use rstest::rstest;

use crate::boards::{Bees, Boards, check_chance};
use crate::reach::check_reach;
use crate::support::{Scene, Stage, at, check_habits, check_profile};

fn stage() -> Stage {
    let others = [maker::<ThrowerAnt>, maker::<FireAnt>, maker::<BodyguardAnt>];
    let rules = Rules::BASIC.with_water().with_containers();
    Stage::new(rules, &[&ants()[..], &others].concat())
}

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    stage().scene(function, rule, tunnel)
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

    #[test]
    fn she_still_blocks_bees() {
        check_habits(
            "QueenAnt",
            maker::<QueenAnt>,
            "The queen is watersafe, and blocks bees as a scuba thrower does.",
            "blocks, watersafe",
        );
    }

    #[test]
    fn with_any_board_she_hits_the_nearest_bee_ahead() {
        let rule = "The queen throws like a thrower: one leaf in each turn, at the nearest bee 0 to 3 places ahead.";
        let boards = Boards {
            stage: stage(),
            subjects: &["queen", "~ queen", "queen B"],
            others: &[".", ".", "~", "B", "B"],
            bees: Bees::Still,
            turns: 3,
        };
        let (rule, record) = boards.record("QueenAnt::action", rule);
        snapshot!(rule, "queen_throwing_boards", record);
    }

    #[test]
    fn with_several_bees_she_hits_one_at_random() {
        check_chance(
            &stage(),
            "QueenAnt::action",
            "The queen hits one bee, chosen at random, of the nearest place that has bees in its range.",
            "queen | B3 B5 | B2",
            &["queen:1 | B2 B5 | B2", "queen:1 | B3 B4 | B2"],
        );
    }

    #[test]
    fn with_a_bee_anywhere_she_reaches_only_her_range() {
        check_reach(
            "QueenAnt::action",
            maker::<QueenAnt>,
            "The queen throws like a thrower: she reaches the bees 0 to 3 places ahead, in her own tunnel.",
            0..=3,
        );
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

    #[test]
    fn the_boost_outlives_her() {
        scene(
            "QueenAnt",
            "An ant keeps its boost, even after the queen has died.",
            "post | queen B9",
        )
        .turns(&["post:1+ | B8", "post:1+ B8 | ."]);
    }

    #[test]
    fn with_a_boosted_guard_the_ant_that_comes_later_is_boosted_too() {
        scene("QueenAnt::action", "Each ant has its own `is_boosted`. A guard and the ant inside it may be boosted on different turns.", "bodyguard+ post | queen | bodyguard post+")
            .turns(&["bodyguard:2+(post:1+) | queen:1 | bodyguard:2+(post:1+)"]);
    }

    #[test]
    fn with_any_board_she_boosts_her_neighbours_once() {
        let rule = "The queen doubles the damage of every ant, contained or not, in the two places next to hers in her own tunnel, unless it is boosted already. A + is `is_boosted`.";
        let boards = Boards {
            stage: stage(),
            subjects: &["queen", "bodyguard queen", "~ queen"],
            others: &[".", "post", "post", "fire", "bodyguard post"],
            bees: Bees::Still,
            turns: 2,
        };
        let (rule, record) = boards.record("QueenAnt::action", rule);
        snapshot!(rule, "queen_boosting_boards", record);
    }

    #[rstest]
    #[case::in_the_second_tunnel(
        "post | post | post / post | queen | post",
        "post:1 | post:1 | post:1 / post:1+ | queen:1 | post:1+"
    )]
    #[case::at_the_start_of_a_tunnel(
        "post | post / queen | post",
        "post:1 | post:1 / queen:1 | post:1+"
    )]
    #[case::in_a_tunnel_of_one_place("post / queen / post", "post:1 / queen:1 / post:1")]
    #[case::far_along_a_tunnel(
        ". | . | . | . | . | . | . | . | . | post | queen | post",
        ". | . | . | . | . | . | . | . | . | post:1+ | queen:1 | post:1+"
    )]
    fn wherever_she_stands_she_boosts_in_her_own_tunnel(#[case] before: &str, #[case] after: &str) {
        let rule = "The queen boosts the places next to hers in her own tunnel, whichever that is and however long. A + is `is_boosted`.";
        scene("QueenAnt::action", rule, before).turns(&[after]);
    }
}
