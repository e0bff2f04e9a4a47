use ants::s03_wall_ant::{WallAnt, ants};
use ants::{Event, Rules, maker};
use harness::snapshot;

use crate::boards::{Bees, Boards};
use crate::support::{Stage, check_profile, end_turn};

mod wall {
    use super::*;

    #[test]
    fn a_wall_has_its_figures() {
        check_profile(
            "WallAnt::profile",
            maker::<WallAnt>,
            "wall (W): cost 4, armor 4, damage 0",
        );
    }

    // A leaf that does no damage leaves the tunnel as it was, but the player sees it fly.
    #[test]
    fn it_throws_nothing() {
        let rule = "A wall throws no leaf, not even a harmless one.";
        let mut scene =
            Stage::new(Rules::BASIC, &ants()).scene("WallAnt::action", rule, "wall | B3");
        let rule = scene.before("one turn is played: how many leaves are thrown");
        end_turn(&mut scene.game);
        let events = scene.game.colony.take_events();
        let is_leaf = |event: &&Event| matches!(event, Event::Leaf { .. });
        rule.equal(events.iter().filter(is_leaf).count(), 0);
    }

    #[test]
    fn it_holds_a_bee_for_four_turns() {
        let rule = "A wall does nothing, and falls to the fourth sting.";
        let mut scene =
            Stage::new(Rules::BASIC, &ants()).scene("WallAnt::action", rule, ". | wall B3");
        let (rule, film) = scene.film(5);
        snapshot!(
            rule,
            "wall_holds",
            format!("{film}food: {}", scene.game.colony.food().0)
        );
    }

    #[test]
    fn with_any_board_it_only_takes_the_stings() {
        let rule = "A wall does nothing, wherever it stands and whatever armor it has left.";
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["wall B", "wall", "wall B B"],
            others: &[".", ".", ".", ".", ".", ".", "wall", "post", "B"],
            bees: Bees::Active,
            turns: 3,
        };
        let (rule, record) = boards.record("WallAnt::action", rule);
        snapshot!(rule, "wall_boards", record);
    }
}
