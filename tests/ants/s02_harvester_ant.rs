use ants::s02_harvester_ant::ants;
use ants::{Food, Rules};
use harness::snapshot;
use rstest::rstest;

use crate::boards::{Bees, Boards};
use crate::support::{Stage, end_turn};

const RULE: &str =
    "Each harvester adds 1 to the colony's food in each turn, and does nothing else.";

mod harvest {
    use super::*;

    #[rstest]
    #[case::one("harvester | .", 1)]
    #[case::three("harvester | harvester / . | harvester", 3)]
    #[case::a_boost_changes_nothing("harvester+ | .", 1)]
    fn food_comes_in_every_turn(#[case] tunnels: &str, #[case] harvesters: u32) {
        let stage = Stage {
            food: 2,
            ..Stage::new(Rules::BASIC, &ants())
        };
        let mut scene = stage.scene("HarvesterAnt::action", RULE, tunnels);
        for turn in 0..3 {
            let rule = scene.before(&format!(
                "turn {turn} is played, from {:?}",
                scene.game.colony.food()
            ));
            end_turn(&mut scene.game);
            rule.equal(scene.game.colony.food(), Food(2 + harvesters * (turn + 1)));
        }
    }

    #[test]
    fn it_harvests_until_it_is_stung() {
        let mut scene = Stage::new(Rules::BASIC, &ants()).scene(
            "HarvesterAnt::action",
            RULE,
            ". | harvester | B3",
        );
        let (rule, film) = scene.film(3);
        snapshot!(
            rule,
            "harvester_stung",
            format!("{film}food: {}", scene.game.colony.food().0)
        );
    }

    #[test]
    fn with_any_board_each_brings_one_food_a_turn() {
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["harvester", "harvester B", "harvester B B"],
            others: &[".", ".", ".", ".", "harvester", "post", "B"],
            bees: Bees::Active,
            turns: 4,
        };
        let (rule, record) = boards.record("HarvesterAnt::action", RULE);
        snapshot!(rule, "harvester_boards", record);
    }
}
