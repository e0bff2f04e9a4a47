use std::collections::BTreeSet;

use ants::s04_hungry_ant::{HungryAnt, ants};
use ants::{Rules, maker};
use harness::snapshot;
use rstest::rstest;

use crate::support::{Scene, Stage, at, check_profile, drawn};

fn scene(rule: &str, tunnel: &str) -> Scene {
    Stage::new(Rules::BASIC, &ants()).scene("HungryAnt::action", rule, tunnel)
}

mod eating {
    use super::*;

    #[test]
    fn a_hungry_ant_has_its_figures() {
        check_profile(
            "HungryAnt::profile",
            maker::<HungryAnt>,
            "hungry (U): cost 4, armor 1, damage 0",
        );
    }

    #[rstest]
    #[case::whatever_its_armor("hungry B900 | .", "hungry:1 | .")]
    #[case::only_in_its_place(". | B3 | hungry | . | B3", "B3 | . | hungry:1 | B3 | .")]
    #[case::only_one(". | hungry B3 B3", ". | B3")]
    fn it_eats_one_bee(#[case] before: &str, #[case] after: &str) {
        scene(
            "A hungry ant eats one bee of its own place, whatever its armor.",
            before,
        )
        .turns(&[after]);
    }

    #[test]
    fn the_bee_is_chosen_at_random() {
        let stage = |seed| Stage {
            seed,
            ..Stage::new(Rules::BASIC, &ants())
        };
        let scene = |seed| {
            stage(seed).scene(
                "HungryAnt::action",
                "The bee that is eaten is chosen at random.",
                "hungry B1 B2",
            )
        };
        let outcome = |seed| {
            let mut scene = scene(seed);
            scene.game.end_turn();
            drawn(&scene.game.colony)
        };
        let outcomes: BTreeSet<String> = (0..40).map(outcome).collect();
        scene(0)
            .before("one turn is played, in 40 games: every tunnel that came of it")
            .lines(&outcomes.iter().collect::<Vec<_>>(), &["B1", "B2"]);
    }
}

mod digesting {
    use super::*;

    #[test]
    fn after_a_meal_it_skips_three_actions() {
        let rule = "After a meal, a hungry ant skips 3 actions. Here it has extra armor, to last.";
        let mut scene = scene(rule, "hungry B3 B3 B3");
        scene
            .game
            .colony
            .place_mut(at(0))
            .ant
            .iter_mut()
            .for_each(|ant| ant.body.armor = 20);
        let (rule, film) = scene.film(9);
        snapshot!(rule, "hungry_digests", film);
    }

    #[test]
    fn with_no_meal_there_is_no_digestion() {
        scene("A hungry ant that finds no bee stays ready.", "hungry | B3")
            .turns(&["hungry:1 B3 | .", "hungry:1 | ."]);
    }

    #[test]
    fn it_digests_while_no_bee_is_there() {
        scene(
            "Digestion goes on whether or not a bee is there.",
            "hungry B3 | . | . | . | B3",
        )
        .turns(&[
            "hungry:1 | . | . | B3 | .",
            "hungry:1 | . | B3 | . | .",
            "hungry:1 | B3 | . | . | .",
            "hungry:1 B3 | . | . | . | .",
            "hungry:1 | . | . | . | .",
        ]);
    }
}
