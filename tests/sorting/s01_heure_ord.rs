use std::cmp::Ordering::{self, Equal, Greater, Less};

use harness::{Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;
use sorting::Heure;

use crate::generated::{MINUTES_IN_A_DAY, time_at};
use crate::support::heure;

/// Tries `compare` on pairs of times from the whole day, the closest first.
fn follows_the_clock(rule: &Rule, compare: fn(&Heure, &Heure) -> Option<Ordering>) {
    let check = |a: u32, b: u32, expected: Ordering| {
        let (a, b) = (time_at(a), time_at(b));
        let answer = compare(&a, &b);
        // To describe each of these thousands of pairs would be slow.
        if answer != Some(expected) {
            let shown = answer.map_or("None".to_string(), |order| format!("{order:?}"));
            rule.given(format!("{a} compared with {b}"))
                .text(shown, format!("{expected:?}"));
        }
    };
    let check_pair = |early: u32, late: u32| {
        check(early, late, Less);
        check(late, early, Greater);
    };
    for minute in 0..MINUTES_IN_A_DAY {
        check(minute, minute, Equal);
    }
    for gap in [1, 60, 12 * 60] {
        for late in gap..MINUTES_IN_A_DAY {
            check_pair(late - gap, late);
        }
    }
    for mut case in cases(1500, 2..=MINUTES_IN_A_DAY as usize - 1) {
        let gap = case.size as u32;
        let late = case.dice.random_range(gap..MINUTES_IN_A_DAY);
        check_pair(late - gap, late);
    }
}

mod order {
    use super::*;

    #[rstest]
    #[case::by_hours("08h00", "09h00", Less)]
    #[case::by_minutes("08h30", "08h05", Greater)]
    #[case::hours_come_first("08h59", "09h00", Less)]
    #[case::not_a_sum("01h02", "02h01", Less)]
    #[case::the_whole_day("23h59", "00h00", Greater)]
    #[case::the_same_time("12h15", "12h15", Equal)]
    fn earlier_is_less(#[case] a: &str, #[case] b: &str, #[case] expected: Ordering) {
        let rule = Rule::of(
            "Heure::cmp",
            "An earlier time is `Less`, a later one `Greater`, and only the same time `Equal`. Hours decide first, then minutes.",
        );
        rule.given(format!("{a} compared with {b}"))
            .equal(Ord::cmp(&heure(a), &heure(b)), expected);
        rule.given(format!("{b} compared with {a}"))
            .equal(Ord::cmp(&heure(b), &heure(a)), expected.reverse());
    }

    #[test]
    fn with_any_times_earlier_is_less() {
        let rule = Rule::of(
            "Heure::cmp",
            "The day goes from 00h00 to 23h59. An earlier time is `Less`, a later one `Greater`, and only the same time `Equal`.",
        );
        follows_the_clock(&rule, |a, b| Some(Ord::cmp(a, b)));
    }
}

mod operators {
    use super::*;

    #[test]
    fn the_operators_agree_with_the_clock() {
        let rule = Rule::of(
            "Heure::partial_cmp",
            "`partial_cmp` always answers `Some`, with the order of the clock.",
        );
        let mut table = String::new();
        for other in ["08h59", "09h30", "09h31", "10h00"] {
            let (a, b) = (heure("09h30"), heure(other));
            let answer = PartialOrd::partial_cmp(&a, &b);
            table += &format!(
                "{a} and {b}: {answer:?}, so < is {} and >= is {}\n",
                a < b,
                a >= b
            );
        }
        snapshot!(rule, "heure_operators", table);
    }

    #[test]
    fn with_any_times_there_is_an_answer() {
        let rule = Rule::of(
            "Heure::partial_cmp",
            "From 00h00 to 23h59, `partial_cmp` always answers `Some`, with the order of the clock.",
        );
        follows_the_clock(&rule, PartialOrd::partial_cmp);
    }
}
