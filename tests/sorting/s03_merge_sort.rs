use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;

use harness::{Rule, snapshot};
use rstest::rstest;
use sorting::s03_merge_sort::{merge, merge_sort};

use crate::support::spaced;

/// A number with a label that its order ignores, such as `3a`. It counts its comparisons.
struct Ticket<'a> {
    number: usize,
    label: &'a str,
    comparisons: &'a Cell<usize>,
}

impl Ord for Ticket<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.comparisons.set(self.comparisons.get() + 1);
        self.number.cmp(&other.number)
    }
}

impl PartialOrd for Ticket<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ticket<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Ticket<'_> {}

impl fmt::Display for Ticket<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.label)
    }
}

fn tickets<'a>(text: &'a str, comparisons: &'a Cell<usize>) -> Vec<Ticket<'a>> {
    let ticket = |word: &'a str| {
        let (number, label) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        Ticket {
            number: number.parse().unwrap(),
            label,
            comparisons,
        }
    };
    text.split_whitespace().map(ticket).collect()
}

mod merging {
    use super::*;

    #[rstest]
    #[case::in_turn("1 4 6", "2 3 9", "1 2 3 4 6 9")]
    #[case::left_is_left_over("5 7 8", "1", "1 5 7 8")]
    #[case::right_is_left_over("1", "5 7 8", "1 5 7 8")]
    #[case::one_empty("", "2 3", "2 3")]
    #[case::both_empty("", "", "")]
    #[case::ties("1a 2a 2b", "1c 2c", "1a 1c 2a 2b 2c")]
    fn two_sorted_lists_become_one(
        #[case] left: &str,
        #[case] right: &str,
        #[case] expected: &str,
    ) {
        let rule = Rule::of(
            "merge",
            "The result has every item, in order. Among equal items, those of `left` come first.",
        )
        .given(format!(
            "[{left}] and [{right}]; a letter plays no part in the order"
        ));
        let count = Cell::new(0);
        rule.text(
            spaced(&merge(tickets(left, &count), tickets(right, &count))),
            expected,
        );
    }

    #[test]
    fn merging_is_linear() {
        let rule = Rule::of(
            "merge",
            "Merging needs one comparison for each item; three are allowed.",
        )
        .given("the comparisons made to merge two lists of 200");
        let [evens, odds] =
            [0, 1].map(|first| spaced(&(first..400).step_by(2).collect::<Vec<_>>()));
        let count = Cell::new(0);
        merge(tickets(&evens, &count), tickets(&odds, &count));
        rule.within(count.get(), 399..=1200);
    }
}

mod sorting_any_type {
    use super::*;

    #[rstest]
    #[case::none("")]
    #[case::one("7")]
    fn a_list_below_two_items_is_already_sorted(#[case] given: &str) {
        let rule = Rule::of(
            "merge_sort",
            "A list of one item, or none, is already sorted: the cutting stops there.",
        )
        .given(format!("[{given}]"));
        rule.text(spaced(&merge_sort(tickets(given, &Cell::new(0)))), given);
    }

    #[rstest]
    #[case::two("9 2", "2 9")]
    #[case::an_odd_number("5 3 8 1 9 2 7", "1 2 3 5 7 8 9")]
    #[case::ties("2a 1a 2b 1b 2c 1c", "1a 1b 1c 2a 2b 2c")]
    fn a_list_is_sorted_and_ties_keep_their_order(#[case] given: &str, #[case] expected: &str) {
        let rule = Rule::of(
            "merge_sort",
            "The result has every item, in order. Equal items keep the order that they had.",
        )
        .given(format!("[{given}]; a letter plays no part in the order"));
        rule.text(spaced(&merge_sort(tickets(given, &Cell::new(0)))), expected);
    }

    #[test]
    fn the_same_code_sorts_any_type() {
        let rule = Rule::of("merge_sort", "It sorts any type that has an order.");
        let words = merge_sort(vec!["wolf", "ant", "sheep", "bee"]);
        let pairs = merge_sort(vec![(2, 'a'), (1, 'z'), (-3, 'b'), (1, 'c')]);
        snapshot!(rule, "merge_sort_types", format!("{words:?}\n{pairs:?}"));
    }

    #[test]
    fn halving_keeps_the_comparisons_few() {
        let rule = Rule::of("merge_sort", "Cutting in halves sorts n items in about n × log₂ n comparisons; three times that is allowed.")
            .given("the comparisons made to sort 512 shuffled items");
        let shuffled = spaced(&(0..512).map(|n| n * 197 % 512).collect::<Vec<_>>());
        let count = Cell::new(0);
        merge_sort(tickets(&shuffled, &count));
        rule.within(count.get(), 511..=3 * 512 * 9);
    }
}
