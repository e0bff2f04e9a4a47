use ants::s14_slow_thrower_ant::SlowThrowerAnt;
use ants::s15_stun_thrower_ant::{StunThrowerAnt, ants, loses_action};
use ants::{Bee, HoneyBee, Move, Rules, Slow, maker};
use harness::{Rule, snapshot};

use crate::boards::{Bees, Boards, check_chance, record_turns};
use crate::reach::check_reach;
use crate::support::{Scene, Stage, at, check_habits, check_profile};

fn scene(rule: &str, tunnel: &str) -> Scene {
    let ants = [ants(), vec![maker::<SlowThrowerAnt>]].concat();
    Stage::new(Rules::BASIC.with_stun(), &ants).scene("StunThrowerAnt::action", rule, tunnel)
}

mod stunning {
    use super::*;

    const LOSING: &str = "A stunned turn uses up one stun, and changes neither the duration of a slow nor its count. With no stun, `skips_action` decides.";

    #[test]
    fn a_stun_thrower_has_its_figures() {
        check_profile(
            "StunThrowerAnt::profile",
            maker::<StunThrowerAnt>,
            "stun (K): cost 6, armor 1, damage 0",
        );
    }

    #[test]
    fn it_has_a_throwers_range() {
        scene(
            "A stun cancels one action of a bee 0 to 3 places ahead, and does no damage.",
            "stun | . | . | . | B3",
        )
        .turns(&["stun:1 | . | . | B3 | .", "stun:1 | . | . | B3 | ."]);
    }

    #[test]
    fn it_reaches_its_own_place() {
        scene(
            "A stun thrower also hits a bee in its own place.",
            "stun B3",
        )
        .turns(&["stun:1 B3"]);
    }

    #[test]
    fn stuns_add_up() {
        scene("Stuns add up. Two stun throwers hit this bee on turn 0, and were then removed: it loses turns 0 and 1.", "stun | stun | . | B3")
            .turns(&["stun:1 | stun:1 | . | B3"])
            .plays(Move::Remove(at(0)), Ok(()), ". | stun:1 | . | B3")
            .plays(Move::Remove(at(1)), Ok(()), ". | . | . | B3")
            .turns(&[". | . | . | B3", ". | . | B3 | ."]);
    }

    #[test]
    fn a_stunned_turn_leaves_a_slow_as_it_is() {
        let rule = Rule::of("loses_action", LOSING);
        let mut bee = Bee {
            stuns: 2,
            slow: Slow {
                turns_left: 2,
                skips: 1,
            },
            ..Bee::new(HoneyBee, 3)
        };
        let mut story = format!("before: {} stuns, {:?}\n", bee.stuns, bee.slow);
        for turn in 0..5 {
            let verb = if loses_action(&mut bee) {
                "loses its action"
            } else {
                "acts"
            };
            story += &format!("turn {turn}: {verb}; {} stuns, {:?}\n", bee.stuns, bee.slow);
        }
        snapshot!(rule, "stun_on_slow", story);
    }

    #[test]
    fn water_is_not_for_stun_throwers() {
        check_habits(
            "StunThrowerAnt",
            maker::<StunThrowerAnt>,
            "A stun thrower blocks bees, and is not watersafe.",
            "blocks, not watersafe",
        );
    }

    #[test]
    fn with_any_board_only_the_bee_that_is_hit_is_stunned() {
        let rule = "In each turn, a stun thrower hits the nearest bee 0 to 3 places ahead. That gives it one more stun, and changes nothing else. No stun is used up in this test.";
        let boards = Boards {
            stage: Stage::new(Rules::BASIC, &ants()),
            subjects: &["stun", "stun", "stun B"],
            others: &[".", ".", ".", ".", "B", "B", "stun"],
            bees: Bees::StillWithEffects,
            turns: 3,
        };
        let (rule, record) = boards.record("StunThrowerAnt::action", rule);
        snapshot!(rule, "stun_boards", record);
    }

    #[test]
    fn with_any_stuns_and_slow_a_turn_follows_the_rule() {
        let rule = Rule::of("loses_action", LOSING);
        snapshot!(
            rule,
            "stun_turns",
            record_turns(&rule, &[0, 1, 4], loses_action)
        );
    }

    #[test]
    fn with_several_bees_it_hits_one_at_random() {
        check_chance(
            &Stage::new(Rules::BASIC, &ants()),
            "StunThrowerAnt::action",
            "A stun thrower hits one bee, chosen at random, of the nearest place that has bees in its range. Only that bee is stunned.",
            "stun | B3 B5",
            &["stun:1 | B3[stuns 1] B5", "stun:1 | B3 B5[stuns 1]"],
        );
    }

    #[test]
    fn with_a_bee_anywhere_it_reaches_only_its_range() {
        check_reach(
            "StunThrowerAnt::action",
            maker::<StunThrowerAnt>,
            "A stun thrower reaches the bees 0 to 3 places ahead, in its own tunnel.",
            0..=3,
        );
    }
}
