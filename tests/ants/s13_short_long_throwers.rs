use ants::Rules;
use ants::s13_short_long_throwers::ants;
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{Scene, Stage, figures};

fn scene(tunnel: &str) -> Scene {
    let rule = "A short thrower reaches 0 to 2 places ahead, and a long one from 4 to the end. Each hits the nearest bee in its range.";
    Rule::of("ants", rule);
    Stage::new(Rules::BASIC, &ants()).scene("ants", rule, tunnel)
}

mod ranges {
    use super::*;

    #[test]
    fn both_have_their_figures() {
        let rule = Rule::of(
            "ants",
            "The list has `short`, then `long`, with the figures that its comment gives.",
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
}
