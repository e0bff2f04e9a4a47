use std::cmp::Ordering::{self, Equal, Greater, Less};

use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::heure;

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
}
