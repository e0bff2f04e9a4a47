use ants::s05_fire_ant::{FireAnt, ants};
use ants::{Move, Rules, maker};
use harness::snapshot;
use rstest::rstest;

use crate::boards::{Bees, Boards};
use crate::support::{Scene, Stage, at, check_profile};

fn scene(rule: &str, tunnel: &str) -> Scene {
    Stage::new(Rules::BASIC, &ants()).scene("FireAnt", rule, tunnel)
}

mod alive {
    use super::*;

    #[test]
    fn a_fire_ant_has_its_figures() {
        check_profile(
            "FireAnt::profile",
            maker::<FireAnt>,
            "fire (F): cost 4, armor 1, damage 3",
        );
    }

    #[test]
    fn it_does_nothing_while_it_lives_or_when_it_is_removed() {
        scene(
            "A fire ant hurts nobody while it lives, or when the player removes it.",
            "fire | B5",
        )
        .turns(&["fire:1 B5 | ."])
        .plays(Move::Remove(at(0)), Ok(()), "B5 | .");
    }

    #[test]
    fn it_does_not_burn_the_bees_around_it_while_it_lives() {
        let rule = "A fire ant hurts nobody while it lives, even in its own place. Here it has extra armor, to last.";
        let mut scene = scene(rule, "fire B5");
        if let Some(ant) = &mut scene.game.colony.place_mut(at(0)).ant {
            ant.body.armor = 3;
        }
        scene.turns(&["fire:2 B5", "fire:1 B5"]);
    }

    #[test]
    fn with_any_board_it_does_nothing() {
        let rule = "A fire ant does nothing while it lives.";
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["fire B", "fire", "fire B B"],
            others: &[".", ".", ".", ".", ".", "fire", "B"],
            bees: Bees::Still,
            turns: 3,
        };
        let (rule, record) = boards.record("FireAnt::action", rule);
        snapshot!(rule, "fire_alive_boards", record);
    }
}

mod dying {
    use super::*;

    #[rstest]
    #[case::its_killer(". | fire B5", ". | B2")]
    #[case::every_bee_there(". | fire B3 B2 B3 B1", ". | .")]
    #[case::no_other_place(". | B3 | fire B3 | B3", "B3 | . | B3 | .")]
    fn it_burns_the_bees_of_its_place(#[case] before: &str, #[case] after: &str) {
        scene(
            "When a fire ant dies, every bee in its place takes its damage, and a bee with no armor left is gone.",
            before,
        )
        .turns(&[after]);
    }

    #[test]
    fn its_damage_is_read_from_its_body() {
        scene(
            "The damage is the ant's own at the time: here it has been doubled to 6.",
            ". | fire+ B9",
        )
        .turns(&[". | B3"]);
    }

    #[test]
    fn the_bees_that_it_kills_in_their_phase_do_not_act() {
        let rule = "The fire hits as soon as the ant dies. Bees that it kills do not act, and the others act once.";
        let (rule, film) = scene(rule, ". | . | fire B4 B3 B5 | B2").film(2);
        snapshot!(rule, "fire_mid_phase", film);
    }

    #[test]
    fn with_any_board_it_burns_every_bee_of_its_place_and_no_other() {
        let rule = "When a fire ant dies, every bee in its place takes the damage that the ant has at that time. Nobody else is hurt.";
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["fire B B B", "fire B B", "fire B B B B B B", "fire B"],
            others: &[".", ".", ".", ".", ".", "B", "post", "fire B"],
            bees: Bees::Active,
            turns: 2,
        };
        let (rule, record) = boards.record("FireAnt", rule);
        snapshot!(rule, "fire_dying_boards", record);
    }
}
