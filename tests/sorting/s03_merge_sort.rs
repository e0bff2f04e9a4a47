use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;

use harness::{Rule, snapshot};
use rstest::rstest;
use sorting::s03_merge_sort::{merge, merge_sort};

use crate::generated::{Item, lists};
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

fn tickets_of<'a>(items: &'a [Item], comparisons: &'a Cell<usize>) -> Vec<Ticket<'a>> {
    let ticket = |item: &'a Item| Ticket {
        number: item.key as usize,
        label: &item.label,
        comparisons,
    };
    items.iter().map(ticket).collect()
}

/// `count` tickets, each with the number that `number` gives for its index.
fn numbered(
    count: usize,
    number: fn(usize) -> usize,
    comparisons: &Cell<usize>,
) -> Vec<Ticket<'_>> {
    let ticket = |index| Ticket {
        number: number(index),
        label: "",
        comparisons,
    };
    (0..count).map(ticket).collect()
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

    #[test]
    fn with_any_two_lists_nothing_is_lost_or_misplaced() {
        let rule = Rule::of(
            "merge",
            "With lists of any lengths, the result has every item, in order. Among equal items, those of `left` come first.",
        );
        let count = Cell::new(0);
        for (turn, list) in lists().into_iter().enumerate() {
            // From all on the right to all on the left.
            let cut = list.ordered.len() * (turn % 5) / 4;
            let (left, right): (Vec<_>, Vec<_>) = list
                .ordered
                .iter()
                .cloned()
                .partition(|item| item.place < cut);
            let (left, right) = (tickets_of(&left, &count), tickets_of(&right, &count));
            rule.given(format!(
                "[{}] and [{}]; a letter plays no part in the order",
                spaced(&left),
                spaced(&right)
            ))
            .text(
                spaced(&merge(left, right)),
                spaced(&tickets_of(&list.ordered, &count)),
            );
        }
    }

    #[test]
    fn with_any_two_lists_one_pass_is_enough() {
        let rule = Rule::of(
            "merge",
            "Whatever the lists hold, merging needs at most one comparison for each item; three are allowed.",
        );
        let check = |what: &str, left: fn(usize) -> usize, right: fn(usize) -> usize| {
            let rule = rule.given(format!(
                "the comparisons made to merge two lists of 200, where {what}"
            ));
            let count = Cell::new(0);
            merge(numbered(200, left, &count), numbered(200, right, &count));
            rule.within(count.get(), 0..=1200);
        };
        check("`left` has all the small items", |n| n, |n| 200 + n);
        check("`right` has all the small items", |n| 200 + n, |n| n);
        check("all items are equal", |_| 7, |_| 7);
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

    #[test]
    fn with_any_list_ties_keep_their_order() {
        let rule = Rule::of(
            "merge_sort",
            "With a list of any length, the result has every item, in order. Equal items keep the order that they had.",
        );
        let count = Cell::new(0);
        for list in lists() {
            let mixed = tickets_of(&list.mixed, &count);
            rule.given(format!(
                "[{}]; a letter plays no part in the order",
                spaced(&mixed)
            ))
            .text(
                spaced(&merge_sort(mixed)),
                spaced(&tickets_of(&list.ordered, &count)),
            );
        }
    }

    /// Other sorts are as quick as a merge sort on a shuffled list, and slow on one of these.
    #[test]
    fn with_any_order_the_comparisons_stay_few() {
        let rule = Rule::of(
            "merge_sort",
            "Whatever their order, cutting in halves sorts n items in about n × log₂ n comparisons; three times that is allowed.",
        );
        let check = |what: &str, number: fn(usize) -> usize| {
            let rule = rule.given(format!(
                "the comparisons made to sort 256 items that {what}"
            ));
            let count = Cell::new(0);
            merge_sort(numbered(256, number, &count));
            rule.within(count.get(), 0..=3 * 256 * 8);
        };
        check("are in order already", |n| n);
        check("are backwards", |n| 256 - n);
        check("go up, then down", |n| n.min(256 - n));
        check("are all equal", |_| 7);
    }
}
