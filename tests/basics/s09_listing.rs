use std::fmt::Display;

use basics::Animal;
use basics::s09_listing::listed;
use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;

use crate::support::every_list;

mod showing {
    use super::*;

    #[test]
    fn an_animal_shows_its_name_and_weight() {
        let rule = Rule::of(
            "Animal::fmt",
            "An animal is shown as `Ada (40 kg)`, with nothing after it.",
        );
        let examples = [
            ("Ada", 40, "Ada (40 kg)"),
            ("Zoé", 0, "Zoé (0 kg)"),
            ("big Bo", 9876, "big Bo (9876 kg)"),
        ];
        for (name, kilos, expected) in examples {
            let animal = Animal::new(name, kilos);
            rule.given(format!("{animal:?}"))
                .equal(format!("{animal}").as_str(), expected);
        }
    }
}

mod any_list {
    use super::*;

    const RULE: &str = "`\" & \"` stands before the last item, and `\", \"` between the others.";

    fn check<T: Display + std::fmt::Debug>(rule: &str, items: &[T], expected: &str) {
        Rule::of("listed", rule)
            .given(format!("listed(&{items:?})"))
            .equal(listed(items).as_str(), expected);
    }

    #[test]
    fn a_short_list_has_no_separator() {
        let rule = "One item stands alone, and no item gives `-`.";
        check(rule, &[7], "7");
        check::<u32>(rule, &[], "-");
        check(rule, &[""], "");
    }

    #[test]
    fn items_are_separated() {
        check(RULE, &[1, 2], "1 & 2");
        check(RULE, &['a', 'b', 'c'], "a, b & c");
        check(RULE, &[1.5, 2.0, 1.5, 1.5], "1.5, 2, 1.5 & 1.5");
    }

    #[test]
    fn the_text_of_an_item_does_not_matter() {
        let rule = "Each item is shown as it is, even if it is empty or has a comma.";
        check(rule, &["a", "b, c"], "a & b, c");
        check(rule, &["", "é", " "], ", é &  ");
        check(rule, &["a & b", "c,", "d"], "a & b, c, & d");
    }

    #[test]
    fn with_any_texts_only_their_places_count() {
        let rule = Rule::of(
            "listed",
            "Each item is shown as it is, even if it is empty or has a comma.",
        );
        let mut record = Record::new(&rule);
        for items in every_list(&["a", "", ", ", "-"], 3) {
            record.case(format!("listed(&{items:?})"), || {
                format!("{:?}", listed(&items))
            });
        }
        snapshot!(rule, "lists_of_texts", record);
    }

    #[test]
    fn with_any_length_the_separators_are_right() {
        let rule = Rule::of("listed", RULE);
        let mut record = Record::new(&rule);
        for mut case in cases(8, 4..=11).chain(cases(1, 130..=130)) {
            let items = Vec::from_iter((0..case.size).map(|_| case.dice.random_range(-9..20)));
            record.case(format!("listed(&{items:?})"), || listed(&items));
        }
        snapshot!(rule, "lists", record);
    }
}
