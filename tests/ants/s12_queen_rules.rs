use ants::s10_bodyguard_ant::BodyguardAnt;
use ants::s12_queen_rules::{RuledQueen, ants};
use ants::{Bee, Hive, HoneyBee, Move, Outcome, Refusal, Rules, Turn, maker};
use harness::snapshot;
use rstest::rstest;

use crate::support::{Scene, Stage, at, check_profile};

fn stage() -> Stage {
    let rules = Rules::BASIC.with_water().with_containers().with_queen();
    Stage::new(rules, &[ants(), vec![maker::<BodyguardAnt>]].concat())
}

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    stage().scene(function, rule, tunnel)
}

mod her_place {
    use super::*;

    #[rstest]
    #[case::a_bee_enters(". | queen | B9", Some(Outcome::Lost))]
    #[case::guarded_or_not(". | bodyguard queen | B9", Some(Outcome::Lost))]
    #[case::the_end_of_another_tunnel(". | queen / B9 | .", Some(Outcome::Lost))]
    #[case::with_no_queen("B9 | .", Some(Outcome::Lost))]
    #[case::a_bee_next_door("queen | . | B9", None)]
    #[case::the_same_place_of_another_tunnel("queen | . / . | B9", None)]
    #[case::an_impostors_place("queen | . | queen | B9", None)]
    fn a_bee_in_either_place_wins(#[case] tunnels: &str, #[case] expected: Option<Outcome>) {
        let rule = "The game is lost when a bee leaves place 0, or is in the true queen's place.";
        let mut scene = scene("queen_has_bees", rule, tunnels);
        let rule = scene.before("turn 0 is played; the outcome");
        scene.game.end_turn();
        rule.equal(scene.game.outcome(), expected);
    }

    #[test]
    fn a_wave_that_lands_on_her_ends_the_game_at_once() {
        let mut hive = Hive::default();
        hive.add(Turn(1), Bee::new(HoneyBee, 1));
        let rule = "A wave that lands on the true queen ends the game before anyone can move.";
        stage()
            .scene_against(hive, "queen_has_bees", rule, ". | queen")
            .turns(&[". | queen:1 B1"])
            .plays(
                Move::Deploy("post", at(0)),
                Err(Refusal::GameOver),
                ". | queen:1 B1",
            );
    }

    #[test]
    fn only_the_true_queen_is_refused_among_bees() {
        scene(
            "RuledQueen::on_deploy",
            "The true queen is refused on a place that holds a bee. An impostor is not.",
            ". | B3",
        )
        .plays(
            Move::Deploy("queen", at(1)),
            Err(Refusal::BeeInPlace),
            ". | B3",
        )
        .plays(Move::Deploy("queen", at(0)), Ok(()), "queen:1 | B3")
        .plays(Move::Deploy("queen", at(1)), Ok(()), "queen:1 | queen:1 B3");
    }
}

mod one_true_queen {
    use super::*;

    const RULE: &str = "The first queen deployed in a game reigns. Any other dies on her first action, and neither boosts nor throws.";

    #[test]
    fn she_is_the_queen_of_step_11() {
        check_profile(
            "RuledQueen::profile",
            maker::<RuledQueen>,
            "queen (Q): cost 6, armor 1, damage 1",
        );
        scene("RuledQueen::is_watersafe", "The queen is watersafe.", "~").plays(
            Move::Deploy("queen", at(0)),
            Ok(()),
            "~ queen:1",
        );
    }

    #[test]
    fn an_impostor_dies_and_does_nothing() {
        let (rule, film) = scene(
            "RuledQueen::action",
            RULE,
            "queen | post | . | queen | post | . | B9",
        )
        .film(2);
        snapshot!(rule, "queen_impostor", film);
    }

    #[test]
    fn the_first_deployed_reigns_even_if_another_acts_first() {
        scene("RuledQueen::action", RULE, ". | . | queen")
            .plays(
                Move::Deploy("queen", at(0)),
                Ok(()),
                "queen:1 | . | queen:1",
            )
            .turns(&[". | . | queen:1"]);
    }

    #[test]
    fn the_same_place_of_another_tunnel_is_not_hers() {
        let rule = "A queen in the same place of another tunnel is an impostor, and dies on her first action.";
        scene("RuledQueen::action", rule, ". | queen / . | queen").turns(&[". | queen:1 / . | ."]);
    }

    #[test]
    fn a_guard_does_not_save_an_impostor() {
        scene("RuledQueen::action", RULE, "queen | . | bodyguard queen")
            .turns(&["queen:1 | . | bodyguard:2"]);
    }

    #[test]
    fn a_refused_queen_does_not_count() {
        let rule = "A queen whose deployment is refused does not count: the next one reigns.";
        scene("RuledQueen::on_deploy", rule, "post | .")
            .plays(
                Move::Deploy("queen", at(0)),
                Err(Refusal::Occupied),
                "post:1 | .",
            )
            .plays(Move::Deploy("queen", at(1)), Ok(()), "post:1 | queen:1")
            .turns(&["post:1+ | queen:1"]);
    }

    #[test]
    fn two_games_each_have_their_true_queen() {
        let rule =
            "Each game has its own true queen. This is one of two games that run side by side.";
        let mut first = scene("RuledQueen::on_deploy", rule, "queen | .");
        let mut second = scene("RuledQueen::on_deploy", rule, ". | queen");
        second.turns(&[". | queen:1"]);
        first.turns(&["queen:1 | ."]);
    }
}

mod she_stays {
    use super::*;

    #[test]
    fn an_impostor_in_another_tunnel_can_be_removed() {
        let impostor = ants::PlaceId {
            tunnel: 1,
            place: 0,
        };
        scene(
            "RuledQueen::is_removable",
            "An impostor can be removed. Here it is the one in the second tunnel.",
            "queen / queen",
        )
        .plays(Move::Remove(impostor), Ok(()), "queen:1 / .");
    }

    #[test]
    fn only_the_true_queen_cannot_be_removed() {
        scene(
            "RuledQueen::is_removable",
            "The true queen cannot be removed. Her guard can, and so can an impostor.",
            "bodyguard queen | queen",
        )
        .plays(Move::Remove(at(1)), Ok(()), "bodyguard:2(queen:1) | .")
        .plays(Move::Remove(at(0)), Ok(()), "queen:1 | .")
        .plays(
            Move::Remove(at(0)),
            Err(Refusal::NotRemovable),
            "queen:1 | .",
        );
    }
}
