use ants::s13_short_long_throwers::ants;
use ants::{Colony, Dice, Layout, Rules};
use harness::{Rule, snapshot};
use rand::SeedableRng;
use rstest::rstest;

use crate::boards::{Bees, Boards, check_chance};
use crate::reach::{check_reach, touches};
use crate::support::{Scene, Stage, at, check_habits, figures};

const RULE: &str = "A short thrower reaches 0 to 2 places ahead, and a long one from 4 to the end. Each hits the nearest bee in its range.";

fn stage() -> Stage {
    // Stated first, because `ants` is the student's code.
    Rule::of("ants", RULE);
    Stage::new(Rules::BASIC, &ants())
}

fn scene(tunnel: &str) -> Scene {
    stage().scene("ants", RULE, tunnel)
}

mod ranges {
    use super::*;

    #[test]
    fn both_have_their_figures() {
        let rule = Rule::of(
            "ants",
            "The list has `short`, then `long`, with the profiles that its comment gives.",
        );
        let lines: Vec<String> = ants()
            .iter()
            .map(|make| figures(make().kind.profile()))
            .collect();
        snapshot!(rule, "short_long_figures", lines.join("\n"));
    }

    #[rstest]
    #[case::short_at_0("short B1 | .", "short:1 | .")]
    #[case::short_at_2("short | . | B3", "short:1 | B2 | .")]
    #[case::short_at_3("short | . | . | B3", "short:1 | . | B3 | .")]
    #[case::long_at_3_and_4("long | . | . | B3 | B3", "long:1 | . | B3 | B2 | .")]
    #[case::long_at_the_end(
        "long|.|.|.|.|.|.|.|.|.|.|B3",
        "long:1 | . | . | . | . | . | . | . | . | . | B2 | ."
    )]
    fn each_hits_only_in_its_range(#[case] before: &str, #[case] after: &str) {
        scene(before).turns(&[after]);
    }

    #[test]
    fn neither_is_watersafe() {
        let rule = "Both throwers block bees, and neither is watersafe.";
        Rule::of("ants", rule);
        for make in ants() {
            check_habits("ants", make, rule, "blocks, not watersafe");
        }
    }

    #[test]
    fn with_a_very_long_tunnel_the_long_one_reaches_the_end() {
        let length = 1200;
        let rule = Rule::of("ants", RULE).given(format!(
            "a long thrower in place 0, and a bee in the last of {length} places: is it hit"
        ));
        let layout = Layout {
            length,
            ..Layout::default()
        };
        let mut colony = Colony::new(layout, Rules::BASIC, Dice::seed_from_u64(0));
        let is_hit = |&make| touches(make, at(0), at(length - 1), &mut colony);
        rule.equal(ants().last().is_some_and(is_hit), true);
    }

    #[test]
    fn with_any_board_each_hits_the_nearest_bee_in_its_range() {
        let boards = Boards {
            stage: stage(),
            subjects: &["short", "long", "short B", "long B"],
            others: &[".", ".", "B", "B", "B", "short", "long"],
            bees: Bees::Still,
            turns: 3,
        };
        let (rule, record) = boards.record("ants", RULE);
        snapshot!(rule, "short_long_boards", record);
    }

    #[test]
    fn with_several_bees_the_short_one_hits_one_at_random() {
        check_chance(
            &stage(),
            "ants",
            "Each thrower hits one bee, chosen at random, of the nearest place that has bees in its range.",
            "short | B3 B5",
            &["short:1 | B2 B5", "short:1 | B3 B4"],
        );
    }

    #[test]
    fn with_several_bees_the_long_one_hits_one_at_random() {
        check_chance(
            &stage(),
            "ants",
            "Each thrower hits one bee, chosen at random, of the nearest place that has bees in its range.",
            "long | . | . | . | B3 B5",
            &["long:1 | . | . | . | B2 B5", "long:1 | . | . | . | B3 B4"],
        );
    }

    #[test]
    fn with_a_bee_anywhere_each_reaches_only_its_range() {
        Rule::of("ants", RULE);
        for (make, distances) in ants().into_iter().zip([0..=2, 4..=usize::MAX]) {
            check_reach("ants", make, RULE, distances);
        }
    }
}
