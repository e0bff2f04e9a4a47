use basics::s06_lookup::{kilos_of, leave, place_of};
use harness::{Record, Rule, snapshot};
use rand::seq::IndexedRandom;

use crate::support::{NAMES, animals, quays, written};

const QUAY: &str = "Adam:90 Bo:7 Ada:40 Bo:12 Zoé:3";

mod finding {
    use super::*;

    fn check(rule: &str, name: &str, place: Option<usize>, kilos: u32) {
        let quay = animals(QUAY);
        Rule::of("place_of", rule)
            .given(format!("place_of(&[{QUAY}], {name:?})"))
            .equal(place_of(&quay, name), place);
        Rule::of("kilos_of", rule)
            .given(format!("kilos_of(&[{QUAY}], {name:?})"))
            .equal(kilos_of(&quay, name), kilos);
    }

    #[test]
    fn an_animal_is_found() {
        let rule =
            "The animal to find is the first one that has exactly this name. Indices start at 0.";
        check(rule, "Adam", Some(0), 90);
        check(rule, "Zoé", Some(4), 3);
        check(rule, "Ada", Some(2), 40);
        check(rule, "Bo", Some(1), 7);
    }

    #[test]
    fn no_animal_has_the_name() {
        let rule = "If no animal has exactly this name, its place is `None`, and its weight 0.";
        for name in ["Mimi", "ada", "Ad", " Bo", "Bob", ""] {
            check(rule, name, None, 0);
        }
    }

    #[test]
    fn with_any_quay_the_first_one_is_found() {
        let rule = Rule::of(
            "place_of",
            "The animal to find is the first one that has exactly this name. Indices start at 0.",
        );
        let mut record = Record::new(&rule);
        for (mut quay, mut case) in quays() {
            if case.size > 100 {
                quay.extend(animals("Lou:8"));
            }
            let name = quay
                .last()
                .map_or(*NAMES.choose(&mut case.dice).unwrap(), |last| &last.name);
            let given = format!("place_of, kilos_of: {}, {name:?}", written(&quay));
            record.case(given, || {
                format!("{:?}, {}", place_of(&quay, name), kilos_of(&quay, name))
            });
        }
        snapshot!(rule, "places", record);
    }
}

mod leaving {
    use super::*;

    fn check(rule: &str, before: &str, name: &str, left: &str, after: &str) {
        let rule = Rule::of("leave", rule).given(format!("leave(&mut [{before}], {name:?})"));
        let mut quay = animals(before);
        rule.equal(leave(&mut quay, name), animals(left).pop());
        rule.text(written(&quay), format!("[{after}]"));
    }

    #[test]
    fn an_animal_leaves() {
        let rule = "Only the first animal that has exactly this name leaves, and the others keep their order.";
        check(rule, QUAY, "Adam", "Adam:90", "Bo:7 Ada:40 Bo:12 Zoé:3");
        check(rule, QUAY, "Bo", "Bo:7", "Adam:90 Ada:40 Bo:12 Zoé:3");
        check(rule, QUAY, "Ada", "Ada:40", "Adam:90 Bo:7 Bo:12 Zoé:3");
        check(rule, QUAY, "Zoé", "Zoé:3", "Adam:90 Bo:7 Ada:40 Bo:12");
        check(rule, "Bo:0", "Bo", "Bo:0", "");
        check(rule, "Bo:7 Bo:7", "Bo", "Bo:7", "Bo:7");
    }

    #[test]
    fn nobody_leaves() {
        let rule = "If no animal has exactly this name, the result is `None`, and the quay does not change.";
        check(rule, QUAY, "ada", "", QUAY);
        check(rule, "", "Ada", "", "");
    }
}
