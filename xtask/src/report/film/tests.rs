use pretty_assertions::assert_eq;

use super::*;
use crate::verdict::{self, TestResult};

fn rule(given: &str) -> Statement {
    Statement {
        function: "act".into(),
        text: "It acts.".into(),
        given: Some(given.into()),
    }
}

fn given(situation: &str) -> Moment {
    Moment::Told(Trace::Rule(rule(situation)))
}

fn frame(label: &str, text: &str) -> Moment {
    let (label, text) = (label.into(), text.into());
    Moment::Told(Trace::Frame { label, text })
}

fn result(text: &str) -> Moment {
    Moment::Told(Trace::Result(text.into()))
}

fn mismatch(expected: &str, actual: &str) -> Cause {
    let (expected, actual) = (expected.into(), actual.into());
    Cause::Mismatch { expected, actual }
}

/// A line for each shot of a test that fails in the situation `b`.
fn told(moments: Vec<Moment>, cause: Cause) -> Vec<String> {
    let result = TestResult {
        outcome: verdict::Outcome::Failed(cause.into()),
        rule: Some(rule("b")),
        ..TestResult::skipped("test")
    };
    let line = |shot: Shot| {
        let [expected, actual] =
            [shot.expected, shot.actual].map(|text| text.unwrap_or("-".into()));
        let (label, outcome, printed) = (shot.label, shot.outcome, shot.printed);
        format!("{label}: {expected} / {actual} {outcome:?} {printed}")
            .trim()
            .to_string()
    };
    shots(&Scene { result, moments })
        .into_iter()
        .map(line)
        .collect()
}

#[test]
fn a_snapshot_of_turns_is_compared_turn_by_turn_with_the_prints_of_each() {
    let actual = "before:   a\nafter turn 0: b\nb\nafter turn 1: x\n";
    let moments = vec![
        given("b"),
        Moment::Printed("hello".into()),
        frame("turn 0", "b\nb"),
        frame("turn 1", "x"),
        result(actual),
        Moment::Told(Trace::Held("too late".into())),
    ];
    let expected = [
        "before: a / a Same",
        "after turn 0: b\nb / b\nb Same hello",
        "after turn 1: c / x Differs",
    ];
    assert_eq!(
        told(moments, mismatch(&actual.replace('x', "c"), actual)),
        expected
    );
}

#[test]
fn a_label_may_have_a_line_of_its_own() {
    let cause = mismatch(
        "at first\n.S\nafter step 1\nS.\n",
        "at first\n.S\nafter step 1\n.S\n",
    );
    let expected = ["at first: .S / .S Same", "after step 1: S. / .S Differs"];
    assert_eq!(told(Vec::new(), cause), expected);
}

#[test]
fn the_same_result_may_be_right_in_one_case_and_wrong_in_the_next() {
    let moments = vec![given("a"), result("1"), given("b"), result("1")];
    let expected = ["check 1: 1 / 1 Same", "check 2: 2 / 1 Differs"];
    assert_eq!(told(moments, mismatch("2", "1")), expected);
}

#[test]
fn after_a_panic_no_snapshot_is_known_to_be_right() {
    let moments = vec![given("a"), result("1"), given("b")];
    let expected = ["result: - / 1 Unchecked", "end: - / - Stops"];
    assert_eq!(told(moments, Cause::Panicked("oops".into())), expected);
}

#[test]
fn a_difference_that_the_turns_would_hide_is_shown_whole() {
    let shots = told(Vec::new(), mismatch("before: a", "before:  a"));
    assert_eq!(shots, ["check 1: before: a / before:  a Differs"]);
}
