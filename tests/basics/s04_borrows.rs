use basics::s04_borrows::{add_young, feed};
use harness::{Record, Rule, snapshot};
use rand::RngExt;

use crate::support::{animals, quays, written};

mod feeding {
    use super::*;

    const RULE: &str = "Each animal gains `kilos`, and nothing else changes.";

    #[test]
    fn each_animal_gains_the_kilos() {
        let mut quay = animals("Ada:40 Bo:7");
        let rule = Rule::of("feed", RULE).given("feed(&mut [Ada:40 Bo:7], 3)");
        feed(&mut quay, 3);
        rule.text(written(&quay), "[Ada:43 Bo:10]");
    }

    #[test]
    fn with_any_quay_each_animal_gains_the_kilos() {
        let rule = Rule::of("feed", RULE);
        let mut record = Record::new(&rule);
        for (mut quay, mut case) in quays().filter(|(quay, _)| quay.iter().all(|a| a.kilos < 9000))
        {
            let kilos = case.dice.random_range(0..400);
            record.case(format!("feed(&mut {}, {kilos})", written(&quay)), || {
                feed(&mut quay, kilos);
                written(&quay)
            });
        }
        snapshot!(rule, "feeding", record);
    }
}

mod young {
    use super::*;

    fn check(rule: &str, before: &str, after: &str) {
        let rule = Rule::of("add_young", rule).given(format!("add_young(&mut [{before}])"));
        let mut quay = animals(before);
        add_young(&mut quay);
        rule.text(written(&quay), format!("[{after}]"));
    }

    #[test]
    fn a_heavy_animal_has_one_young() {
        let rule = "From 100 kilos, an animal has one young. Its name ends with `-II`, and its weight is a tenth, rounded down.";
        check(rule, "Ada:159", "Ada:159 Ada-II:15");
        check(rule, "Bo:100", "Bo:100 Bo-II:10");
        check(rule, "Bo:99", "Bo:99");
        check(rule, "Bo-II:100", "Bo-II:100 Bo-II-II:10");
    }

    #[test]
    fn the_young_go_last() {
        let rule = "The young go at the end of the quay, in the order of their parents.";
        let after = "Ada:200 Bo:7 Zoé:300 Ada-II:20 Zoé-II:30";
        check(rule, "Ada:200 Bo:7 Zoé:300", after);
    }

    #[test]
    fn the_young_have_no_young() {
        let rule = "An animal that is born in this call has no young, however heavy it is.";
        check(rule, "Titan:5000", "Titan:5000 Titan-II:500");
    }

    #[test]
    fn with_any_quay_each_heavy_animal_has_one_young() {
        let rule = Rule::of(
            "add_young",
            "Each animal of 100 kilos or more has one young, which goes at the end of the quay.",
        );
        let mut record = Record::new(&rule);
        for (mut quay, _) in quays() {
            record.case(format!("add_young(&mut {})", written(&quay)), || {
                add_young(&mut quay);
                written(&quay)
            });
        }
        snapshot!(rule, "young", record);
    }
}
