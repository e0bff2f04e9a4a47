use ants::s14_slow_thrower_ant::{SlowThrowerAnt, ants, skips_action};
use ants::{Bee, HoneyBee, Move, Rules, Slow, maker};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::boards::{Bees, Boards, check_chance, record_turns};
use crate::reach::check_reach;
use crate::support::{Scene, Stage, at, check_habits, check_profile, end_turn};

fn scene(rule: &str, tunnel: &str) -> Scene {
    Stage::new(Rules::BASIC.with_slow(), &ants()).scene("SlowThrowerAnt::action", rule, tunnel)
}

mod slowing {
    use super::*;

    const SKIPPING: &str = "A slowed bee uses up one of its turns, and skips unless it has skipped twice. The count returns to 0 when it acts or the slow ends.";

    #[test]
    fn a_slow_thrower_has_its_figures() {
        check_profile(
            "SlowThrowerAnt::profile",
            maker::<SlowThrowerAnt>,
            "slow (Z): cost 4, armor 1, damage 0",
        );
    }

    #[rstest]
    #[case::not_slowed((0, 0), false, (0, 0))]
    #[case::the_first_skip((3, 0), true, (2, 1))]
    #[case::the_second_skip((2, 1), true, (1, 2))]
    #[case::the_third_action((1, 2), false, (0, 0))]
    #[case::hit_again_after_two_skips((3, 2), false, (2, 0))]
    #[case::ending_on_a_skip((1, 0), true, (0, 0))]
    fn a_slowed_bee_takes_one_action_in_three(
        #[case] before: (u32, u32),
        #[case] skips: bool,
        #[case] after: (u32, u32),
    ) {
        let slow = |(turns_left, skips)| Slow { turns_left, skips };
        let rule = Rule::of("skips_action", SKIPPING).given(format!(
            "{:?}; the answer, and the bee afterwards",
            slow(before)
        ));
        let mut bee = Bee {
            slow: slow(before),
            ..Bee::new(HoneyBee, 3)
        };
        rule.equal((skips_action(&mut bee), bee.slow), (skips, slow(after)));
    }

    #[rstest]
    #[case::the_first_hit(0, 0)]
    #[case::a_later_hit(1, 2)]
    fn each_hit_sets_only_the_duration(#[case] turns_left: u32, #[case] skips: u32) {
        let rule = "A hit sets the duration to 3, and keeps the count of skips.";
        // The basic rules never call `skips_action`, so the bee stays as the hit left it.
        let mut scene =
            Stage::new(Rules::BASIC, &ants()).scene("SlowThrowerAnt::action", rule, "slow | .");
        let slow = Slow { turns_left, skips };
        let bee = Bee {
            slow,
            ..Bee::new(HoneyBee, 3)
        };
        scene.game.colony.add_bee(at(1), bee);
        let rule = scene.before(&format!("the bee, which has {slow:?}, is hit"));
        end_turn(&mut scene.game);
        let bees = &scene.game.colony.place(at(0)).bees;
        rule.equal(
            bees.first().map(|(_, bee)| bee.slow),
            Some(Slow {
                turns_left: 3,
                skips,
            }),
        );
    }

    #[test]
    fn hits_do_not_add_up() {
        scene("A hit sets the duration back to 3, and adds nothing. Two slow throwers hit this bee on turn 0, and were then removed.", "slow | slow | . | B3")
            .turns(&["slow:1 | slow:1 | . | B3"])
            .plays(Move::Remove(at(0)), Ok(()), ". | slow:1 | . | B3")
            .plays(Move::Remove(at(1)), Ok(()), ". | . | . | B3")
            .turns(&[". | . | . | B3", ". | . | B3 | .", ". | B3 | . | ."]);
    }

    #[test]
    fn it_reaches_its_own_place() {
        scene(
            "A slow thrower also hits a bee in its own place.",
            "slow B3",
        )
        .turns(&["slow:1 B3"]);
    }

    #[test]
    fn one_hit_lasts_three_turns() {
        scene(
            "One hit slows a bee for three of its turns, and does no damage.",
            "slow | . | . | B3",
        )
        .turns(&["slow:1 | . | . | B3"])
        .plays(Move::Remove(at(0)), Ok(()), ". | . | . | B3")
        .turns(&[". | . | . | B3", ". | . | B3 | .", ". | B3 | . | ."]);
    }

    #[test]
    fn slowed_for_ever_a_bee_still_advances() {
        let rule = "A new hit, 0 to 3 places ahead, resets the duration to 3 and keeps the count of skips.";
        let (rule, film) = scene(rule, "slow | . | . | . | B3").film(7);
        snapshot!(rule, "slow_for_ever", film);
    }

    #[test]
    fn water_is_not_for_slow_throwers() {
        check_habits(
            "SlowThrowerAnt",
            maker::<SlowThrowerAnt>,
            "A slow thrower blocks bees, and is not watersafe.",
            "blocks, not watersafe",
        );
    }

    #[test]
    fn with_any_board_only_the_bee_that_is_hit_is_slowed() {
        let rule = "A slow thrower hits the nearest bee 0 to 3 places ahead. That sets its `turns_left` (written slow) to 3, and changes nothing else.";
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["slow", "slow", "slow B"],
            others: &[".", ".", ".", ".", "B", "B", "slow"],
            bees: Bees::StillWithEffects,
            turns: 1,
        };
        let (rule, record) = boards.record("SlowThrowerAnt::action", rule);
        snapshot!(rule, "slow_boards", record);
    }

    #[test]
    fn with_any_slow_a_turn_follows_the_rule() {
        let rule = Rule::of("skips_action", SKIPPING);
        snapshot!(rule, "slow_turns", record_turns(&rule, &[0], skips_action));
    }

    #[test]
    fn with_several_bees_it_hits_one_at_random() {
        check_chance(
            &Stage::new(Rules::BASIC, &ants()),
            "SlowThrowerAnt::action",
            "A slow thrower hits one bee, chosen at random, of the nearest place that has bees in its range. Only that bee is slowed.",
            "slow | B3 B5",
            &[
                "slow:1 | B3[slow 3, skips 0] B5",
                "slow:1 | B3 B5[slow 3, skips 0]",
            ],
        );
    }

    #[test]
    fn with_a_bee_anywhere_it_reaches_only_its_range() {
        check_reach(
            "SlowThrowerAnt::action",
            maker::<SlowThrowerAnt>,
            "A slow thrower reaches the bees 0 to 3 places ahead, in its own tunnel.",
            0..=3,
        );
    }
}
