use harness::{Rule, snapshot};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rstest::rstest;
use werewolf::Phase;
use werewolf::s06_behaviors::Behavior;
use werewolf::s07_role_attach::Behaviors;

use crate::support::{Labelled, slots};

/// The whole list as `[-, a, -, b]`, where `-` is a gap.
fn drawn(list: &Behaviors) -> String {
    format!("[{}]", slots(list, list.slot_count()).join(", "))
}

mod list {
    use super::*;

    fn pushed(labels: &[&'static str]) -> Behaviors {
        let mut list = Behaviors::default();
        for &label in labels {
            list.push((label != "-").then(|| Box::new(Labelled(label)) as Box<dyn Behavior>));
        }
        list
    }

    #[rstest]
    #[case::a_new_list(&[])]
    #[case::one_behavior(&["a"])]
    #[case::gaps_too(&["-", "a", "-", "b", "-"])]
    fn each_push_adds_one_slot_at_the_end(#[case] labels: &[&'static str]) {
        let pushes = format!("pushes of [{}], where - is `None`", labels.join(", "));
        let count = Rule::of(
            "Behaviors::slot_count",
            "A list starts with no slot, and has one more after each `push`, gaps included.",
        )
        .given(&pushes);
        let list = pushed(labels);
        count.equal(list.slot_count(), labels.len());
        Rule::of(
            "Behaviors::get",
            "`get` finds in slot N what the push number N put there, counting from 0.",
        )
        .given(&pushes)
        .text(drawn(&list), format!("[{}]", labels.join(", ")));
    }

    #[rstest]
    #[case::of_an_empty_list(&[], 0)]
    #[case::just_past_the_end(&["a", "b"], 2)]
    #[case::far_past_the_end(&["a", "b"], 99)]
    fn a_phase_beyond_the_list_has_no_behavior(
        #[case] labels: &[&'static str],
        #[case] phase: usize,
    ) {
        let rule = Rule::of("Behaviors::get", "A phase beyond the list gives `None`.").given(
            format!("phase {phase}, in a list of {} slots", labels.len()),
        );
        let found = pushed(labels).get(Phase(phase)).is_some();
        rule.text(if found { "Some(..)" } else { "None" }, "None");
    }
}

mod attach {
    use super::*;

    type Call = (usize, &'static str);

    fn check(text: &str, calls: &[Call], expected: &str) {
        let described: Vec<String> = calls
            .iter()
            .map(|(phase, label)| format!("{label} to phase {phase}"))
            .collect();
        let rule = Rule::of("Behaviors::attach", text)
            .given(format!("attach {} (- is a gap)", described.join(", then ")));
        let mut list = Behaviors::default();
        for &(phase, label) in calls {
            list.attach(Phase(phase), Box::new(Labelled(label)));
        }
        rule.text(drawn(&list), expected);
    }

    #[rstest]
    #[case::phase_0(&[(0, "a")], "[a]")]
    #[case::phase_3(&[(3, "a")], "[-, -, -, a]")]
    #[case::twice(&[(1, "a"), (6, "b")], "[-, a, -, -, -, -, b]")]
    fn a_short_list_grows_with_gaps(#[case] calls: &[Call], #[case] expected: &str) {
        let text = "A list that is too short grows with gaps, just enough to have the slot.";
        check(text, calls, expected);
    }

    #[rstest]
    #[case::into_a_gap(&[(3, "a"), (1, "b")], "[-, b, -, a]")]
    #[case::over_a_behavior(&[(2, "a"), (2, "b")], "[-, -, b]")]
    fn an_existing_slot_is_replaced(#[case] calls: &[Call], #[case] expected: &str) {
        let text = "`attach` replaces what a slot held, and neither moves nor drops the others.";
        check(text, calls, expected);
    }

    #[test]
    fn attaching_works_in_any_order() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3101);
        for _ in 0..50 {
            let calls = ["a", "b", "c", "d"].map(|label| (rng.random_range(0..6), label));
            let last = calls.iter().map(|&(phase, _)| phase).max().unwrap_or(0);
            let mut expected = vec!["-"; last + 1];
            for (phase, label) in calls {
                expected[phase] = label;
            }
            let text = "In any order, each slot ends with the last behaviour attached to it.";
            check(text, &calls, &format!("[{}]", expected.join(", ")));
        }
    }

    #[test]
    fn the_list_can_be_followed_call_by_call() {
        let rule = Rule::of(
            "Behaviors::attach",
            "Each `attach` changes one slot, and grows the list only when it must.",
        );
        let mut list = Behaviors::default();
        let mut story = String::new();
        for (phase, label) in [(2, "hunt"), (3, "talk"), (0, "yawn"), (2, "hide")] {
            list.attach(Phase(phase), Box::new(Labelled(label)));
            story += &format!("{label} to phase {phase}: {}\n", drawn(&list));
        }
        snapshot!(rule, "role_attach_story", story);
    }
}
