use harness::{Rule, cases, snapshot};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rstest::rstest;
use werewolf::Phase;
use werewolf::s07_role_attach::Behaviors;

use crate::casts::{any_labels, pushed};
use crate::support::{Labelled, slots};

/// The whole list as `[-, a, -, b]`, where `-` is a gap.
fn drawn(list: &Behaviors) -> String {
    format!("[{}]", slots(list, list.slot_count()).join(", "))
}

mod list {
    use super::*;

    fn check_pushes(labels: &[&'static str]) {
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

    fn check_beyond(labels: &[&'static str], phase: usize) {
        let rule = Rule::of("Behaviors::get", "A phase beyond the list gives `None`.").given(
            format!("phase {phase}, in a list of {} slots", labels.len()),
        );
        let found = pushed(labels).get(Phase(phase)).is_some();
        rule.text(if found { "Some(..)" } else { "None" }, "None");
    }

    #[rstest]
    #[case::a_new_list(&[])]
    #[case::one_behavior(&["a"])]
    #[case::gaps_too(&["-", "a", "-", "b", "-"])]
    fn each_push_adds_one_slot_at_the_end(#[case] labels: &[&'static str]) {
        check_pushes(labels);
    }

    #[rstest]
    #[case::of_an_empty_list(&[], 0)]
    #[case::just_past_the_end(&["a", "b"], 2)]
    #[case::far_past_the_end(&["a", "b"], 99)]
    fn a_phase_beyond_the_list_has_no_behavior(
        #[case] labels: &[&'static str],
        #[case] phase: usize,
    ) {
        check_beyond(labels, phase);
    }

    #[test]
    fn with_any_pushes_the_list_has_those_slots_and_no_more() {
        for mut case in cases(40, 1..=20) {
            let labels = any_labels(case.size, &mut case.dice);
            check_pushes(&labels);
            for further in [0, 1, case.size, 256] {
                check_beyond(&labels, case.size + further);
            }
        }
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

    /// Each call is compared with the list as it was just before, so that a slip in how `push`
    /// treats gaps costs one question.
    #[test]
    fn with_any_list_attach_changes_one_slot() {
        let rule = Rule::of(
            "Behaviors::attach",
            "`attach` fills one slot of any list, and adds only the gaps that it needs. A later `push` goes at the end.",
        );
        for mut case in cases(40, 0..=9) {
            let labels = any_labels(case.size, &mut case.dice);
            let mut calls = format!("(- is a gap) pushes of [{}]", labels.join(", "));
            rule.given(&calls);
            let mut list = pushed(&labels);
            let mut expected = slots(&list, list.slot_count());
            for (label, reach) in [("X", 1), ("Y", 4), ("Z", 2)] {
                let phase = case.dice.random_range(0..reach * case.size + 2);
                calls += &format!(", then attach {label} to phase {phase}");
                let rule = rule.given(&calls);
                list.attach(Phase(phase), Box::new(Labelled(label)));
                expected.resize(expected.len().max(phase + 1), "-".to_string());
                expected[phase] = label.to_string();
                rule.text(drawn(&list), format!("[{}]", expected.join(", ")));
            }
            let rule = rule.given(calls + ", then push END");
            list.push(Some(Box::new(Labelled("END"))));
            rule.text(drawn(&list), format!("[{}, END]", expected.join(", ")));
        }
    }
}
