use basics::s01_fare::{fare, total_fare};
use harness::{Record, Rule, snapshot};

use crate::support::quays;

mod one {
    use super::*;

    fn check(rule: &str, examples: &[(u32, u32)]) {
        let rule = Rule::of("fare", rule);
        for &(kilos, cents) in examples {
            rule.given(format!("fare({kilos})"))
                .equal(fare(kilos), cents);
        }
    }

    #[test]
    fn a_light_animal_pays_200() {
        let rule = "Up to 10 kilos, the fare is 200 cents.";
        check(rule, &[(10, 200), (9, 200), (1, 200), (0, 200)]);
    }

    #[test]
    fn each_kilo_above_10_adds_15() {
        let rule = "Each kilo above 10 adds 15 cents to the 200.";
        check(rule, &[(11, 215), (12, 230), (40, 650), (163, 2495)]);
    }

    #[test]
    fn no_fare_is_above_2500() {
        let rule = "A fare is never more than 2500 cents.";
        check(
            rule,
            &[(164, 2500), (165, 2500), (2501, 2500), (10_000, 2500)],
        );
    }

    #[test]
    fn with_any_weight_one_more_kilo_adds_15() {
        let rule = Rule::of("fare", "Each kilo above 10 adds 15 cents to the 200.");
        for (kilos, cents) in (10..164).zip((200..).step_by(15)) {
            rule.given(format!("fare({kilos})"))
                .equal(fare(kilos), cents);
        }
    }
}

mod several {
    use super::*;

    const RULE: &str = "Each animal pays its own fare, and the total is their sum.";

    #[test]
    fn the_fares_add_up() {
        let rule = Rule::of("total_fare", RULE);
        let examples: [(&[u32], u32); 4] = [
            (&[4, 40], 850),
            (&[], 0),
            (&[7, 7, 0], 600),
            (&[900, 900], 5000),
        ];
        for (weights, cents) in examples {
            rule.given(format!("total_fare(&{weights:?})"))
                .equal(total_fare(weights), cents);
        }
    }

    #[test]
    fn with_any_weights_the_fares_add_up() {
        let rule = Rule::of("total_fare", RULE);
        let mut record = Record::new(&rule);
        for (quay, _) in quays() {
            let weights: Vec<u32> = quay.iter().map(|animal| animal.kilos).collect();
            record.case(format!("total_fare(&{weights:?})"), || total_fare(&weights));
        }
        snapshot!(rule, "total_fares", record);
    }
}
