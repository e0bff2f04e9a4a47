use ants::s10_bodyguard_ant::BodyguardAnt;
use ants::s12_queen_rules::{RuledQueen, ants, queen_has_bees};
use ants::{Bee, Hive, HoneyBee, Move, Outcome, PlaceId, Refusal, Rules, Turn, maker};
use harness::{Case, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::SliceRandom;
use rstest::rstest;

use crate::boards::{Bees, Boards};
use crate::support::{Scene, Stage, at, check_profile, end_turn, place_ids};

fn stage() -> Stage {
    let rules = Rules::BASIC.with_water().with_containers().with_queen();
    Stage::new(rules, &[ants(), vec![maker::<BodyguardAnt>]].concat())
}

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    stage().scene(function, rule, tunnel)
}

/// A game of any shape, into which queens have been deployed in any order.
struct Court {
    scene: Scene,
    true_queen: PlaceId,
}

impl Court {
    fn new(function: &str, rule: &str, Case { size, mut dice }: Case) -> Self {
        let row = vec!["."; size].join("|");
        let tunnels = vec![row; dice.random_range(2..=3)].join("/");
        let mut scene = scene(function, rule, &tunnels);
        let mut ids = place_ids(&scene.game.colony);
        ids.shuffle(&mut dice);
        // On a small board, every place gets a queen.
        ids.truncate(6);
        for &id in &ids {
            scene
                .before(&format!("the player deploys a queen in {id}"))
                .equal(scene.game.play(Move::Deploy("queen", id)), Ok(()));
        }
        Self {
            scene,
            true_queen: ids[0],
        }
    }

    fn before(&self, next: &str) -> Rule {
        self.scene.before(&format!(
            "{next}; the first queen was deployed in {}",
            self.true_queen
        ))
    }

    fn with_ants(&self) -> Vec<PlaceId> {
        let mut ids = place_ids(&self.scene.game.colony);
        ids.retain(|&id| self.scene.game.colony.place(id).ant.is_some());
        ids
    }

    /// Requires `found` to be the true queen's place alone.
    fn check(&self, rule: &Rule, found: &[PlaceId]) {
        let found: Vec<String> = found.iter().map(PlaceId::to_string).collect();
        rule.lines(&found, &[self.true_queen.to_string()]);
    }
}

fn courts(function: &str, rule: &str) -> impl Iterator<Item = Court> {
    let small_then_long = cases(10, 1..=3).chain(cases(4, 9..=12));
    small_then_long.map(move |case| Court::new(function, rule, case))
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
        end_turn(&mut scene.game);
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

    #[rstest]
    #[case::several_bees("B3 B1", "B3 B1")]
    #[case::behind_a_guard("bodyguard B3", "bodyguard:2 B3")]
    #[case::in_water("~ B1", "~ B1")]
    fn with_a_bee_in_any_place_she_is_refused(#[case] before: &str, #[case] after: &str) {
        scene(
            "RuledQueen::on_deploy",
            "The true queen is refused on a place that holds one bee or more, guard or not.",
            before,
        )
        .plays(
            Move::Deploy("queen", at(0)),
            Err(Refusal::BeeInPlace),
            after,
        );
    }

    #[test]
    fn with_no_queen_no_place_is_hers() {
        let rule = "Until a queen is deployed, no place is hers. A bee in place 0 has not won yet.";
        let scene = scene("queen_has_bees", rule, "B3 | B3 / B3 | B3");
        scene
            .before("`queen_has_bees` is asked")
            .equal(queen_has_bees(&scene.game.colony), false);
    }

    #[test]
    fn with_any_board_bees_win_in_her_place_only() {
        let rule = "Bees in the true queen's place win, however many they are. Bees in any other place do not.";
        for (mut court, count) in courts("queen_has_bees", rule).zip([1, 2].into_iter().cycle()) {
            let rule = court.before(&format!(
                "each place in turn gets bees ({count}): where do they win"
            ));
            let mut ids = place_ids(&court.scene.game.colony);
            let colony = &mut court.scene.game.colony;
            ids.retain(|&id| {
                (0..count).for_each(|_| colony.add_bee(id, Bee::new(HoneyBee, 1)));
                let is_lost = queen_has_bees(colony);
                colony.place_mut(id).bees.clear();
                is_lost
            });
            court.check(&rule, &ids);
        }
    }

    #[test]
    fn with_bees_everywhere_else_her_place_still_decides() {
        let rule = "Bees in the true queen's place win, wherever the other bees are.";
        for mut court in courts("queen_has_bees", rule) {
            let mut ids = place_ids(&court.scene.game.colony);
            ids.sort_by_key(|&id| id == court.true_queen);
            let rule = court.before("each place gets a bee that stays, hers last: which one wins");
            let colony = &mut court.scene.game.colony;
            ids.retain(|&id| {
                colony.add_bee(id, Bee::new(HoneyBee, 1));
                queen_has_bees(colony)
            });
            court.check(&rule, &ids);
        }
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

    #[test]
    fn with_any_board_only_the_first_acts() {
        let rule = "The true queen boosts and throws in each turn. An impostor loses all her armor, and does nothing else. The queens were deployed in reading order.";
        let boards = Boards {
            stage: stage(),
            subjects: &["queen", "bodyguard queen"],
            others: &[".", ".", ".", "B", "B", "post", "post", "queen"],
            bees: Bees::Still,
            turns: 3,
        };
        let (rule, record) = boards.record("RuledQueen::action", rule);
        snapshot!(rule, "queen_rules_boards", record);
    }

    #[test]
    fn with_any_order_only_the_first_lives() {
        for mut court in courts("RuledQueen::action", RULE) {
            let rule = court.before("2 turns are played: where is a queen left");
            (0..2).for_each(|_| end_turn(&mut court.scene.game));
            court.check(&rule, &court.with_ants());
        }
    }
}

mod she_stays {
    use super::*;

    #[test]
    fn an_impostor_in_another_tunnel_can_be_removed() {
        let impostor = PlaceId {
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

    #[test]
    fn with_any_board_only_the_first_stays() {
        let rule = "The true queen cannot be removed, wherever she stands. Every impostor can.";
        for mut court in courts("RuledQueen::is_removable", rule) {
            let rule = court.before("the player tries to remove each queen: where is one left");
            for id in court.with_ants() {
                // What is left shows which moves were refused.
                let _ = court.scene.game.play(Move::Remove(id));
            }
            court.check(&rule, &court.with_ants());
        }
    }
}
