use std::collections::BTreeSet;

use ants::s04_hungry_ant::{HungryAnt, ants};
use ants::{Bee, Game, HoneyBee, PlaceId, Rules, maker};
use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;

use crate::boards::{Bees, Boards, check_chance};
use crate::reach::check_reach;
use crate::support::{Scene, Stage, at, check_profile, drawn, end_turn};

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
            end_turn(&mut scene.game);
            drawn(&scene.game.colony)
        };
        let outcomes: BTreeSet<String> = (0..40).map(outcome).collect();
        scene(0)
            .before("one turn is played, in 40 games: every tunnel that came of it")
            .lines(&outcomes.iter().collect::<Vec<_>>(), &["B1", "B2"]);
    }

    #[test]
    fn with_any_armor_a_bee_is_eaten_whole() {
        scene(
            "A hungry ant eats one bee of its own place, whatever its armor.",
            &format!("hungry B{}", u32::MAX),
        )
        .turns(&["hungry:1"]);
    }

    // The bees of a crowd are alike, so it does not matter which one is eaten.
    #[test]
    fn with_any_board_it_eats_one_bee_of_its_place() {
        let rule = "A hungry ant eats one bee of its own place, and does nothing else.";
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["hungry B", "hungry B4 B4 B4", "hungry"],
            others: &[".", ".", ".", ".", "B", "B", "hungry", "hungry B"],
            bees: Bees::Still,
            turns: 1,
        };
        let (rule, record) = boards.record("HungryAnt::action", rule);
        snapshot!(rule, "hungry_boards", record);
    }

    #[test]
    fn with_three_bees_any_may_be_eaten() {
        check_chance(
            &Stage::new(Rules::BASIC, &ants()),
            "HungryAnt::action",
            "The bee that is eaten is chosen at random, among all those of its place.",
            "B1 / hungry B5 B2 B7",
            &[
                "B1 / hungry:1 B2 B7",
                "B1 / hungry:1 B5 B7",
                "B1 / hungry:1 B5 B2",
            ],
        );
    }

    #[test]
    fn with_a_bee_anywhere_it_reaches_only_its_own_place() {
        check_reach(
            "HungryAnt::action",
            maker::<HungryAnt>,
            "A hungry ant eats only in its own place.",
            0..=0,
        );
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

    /// The turns on which each of two hungry ants eats, when bees join them on these turns.
    fn meals(mut game: Game, arrivals: &[Vec<usize>; 2], turns: usize) -> [Vec<usize>; 2] {
        for place in game.colony.places_mut() {
            place.ant.iter_mut().for_each(|ant| ant.body.armor = 999);
        }
        let ids = [
            at(1),
            PlaceId {
                tunnel: 1,
                place: 0,
            },
        ];
        let mut meals = [Vec::new(), Vec::new()];
        for turn in 0..turns {
            for (&id, arrivals) in ids.iter().zip(arrivals) {
                if arrivals.contains(&turn) {
                    game.colony.add_bee(id, Bee::new(HoneyBee, 1 + turn as u32));
                }
            }
            let before = ids.map(|id| game.colony.bees_at(id).len());
            end_turn(&mut game);
            for ((id, before), meals) in ids.into_iter().zip(before).zip(&mut meals) {
                meals.extend((game.colony.bees_at(id).len()..before).map(|_| turn));
            }
        }
        meals
    }

    #[test]
    fn with_varied_arrivals_each_ant_keeps_its_own_count() {
        let text = "After each meal, a hungry ant skips its next 3 actions. Then it stays ready until it finds a bee. Each ant has its own count. Here they have extra armor, to last.";
        let rule = Rule::of("HungryAnt::action", text);
        let mut record = Record::new(&rule);
        for mut case in cases(16, 5..=20) {
            let turns = case.size;
            let arrivals = [2, 5].map(|one_in| {
                (0..turns)
                    .filter(|_| case.dice.random_ratio(1, one_in))
                    .collect()
            });
            let [first, second] = &arrivals;
            let given = format!(
                "{turns} turns; a bee joins the first ant on turns {first:?}, and the second on turns {second:?}"
            );
            let game = scene(text, ". | hungry / hungry | .").game;
            record.case(given, || {
                let [first, second] = meals(game, &arrivals, turns);
                format!("the first eats on turns {first:?}, and the second on turns {second:?}")
            });
        }
        snapshot!(rule, "hungry_meals", record);
    }
}
