use basics::s08_tariffs::{Day, Night, Receipt};
use basics::{Animal, Tariff};
use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;

use crate::support::{PerKilo, any_animal};

impl Receipt for PerKilo {}

mod day {
    use super::*;

    #[test]
    fn its_code_is_d() {
        Rule::of("Day::code", "The code of `Day` is `D`.").equal(Tariff::code(&Day).as_str(), "D");
    }

    #[test]
    fn its_price_is_the_fare() {
        let rule = Rule::of("Day::cents", "The price of `Day` is the fare of step 1.");
        for (kilos, cents) in [
            (40, 650),
            (3, 200),
            (0, 200),
            (11, 215),
            (163, 2495),
            (900, 2500),
        ] {
            rule.given(format!("Day.cents({kilos})"))
                .equal(Tariff::cents(&Day, kilos), cents);
        }
    }
}

mod night {
    use super::*;

    fn at_night(base: impl Tariff + 'static) -> Night {
        Night::new(Box::new(base))
    }

    #[test]
    fn it_adds_to_any_code() {
        let rule = Rule::of(
            "Night::code",
            "`Night` adds `+N` to the code of the tariff that it holds.",
        );
        let night = at_night(PerKilo("K", 10));
        rule.given("a tariff whose code is `K`, at night")
            .equal(Tariff::code(&night).as_str(), "K+N");
        rule.given("a tariff whose code is `K+N`, at night")
            .equal(Tariff::code(&at_night(night)).as_str(), "K+N+N");
    }

    #[test]
    fn it_adds_to_any_price() {
        let rule = Rule::of(
            "Night::cents",
            "`Night` adds half to the price of the tariff that it holds. That half is rounded down.",
        );
        let night = at_night(PerKilo("K", 3));
        for (kilos, usual, cents) in [
            (33, 100, 150),
            (2, 7, 10),
            (0, 1, 1),
            (9999, 29_998, 44_997),
        ] {
            rule.given(format!(
                "a tariff that asks {usual} cents for {kilos} kilos, at night"
            ))
            .equal(Tariff::cents(&night, kilos), cents);
        }
    }

    #[test]
    fn with_any_tariff_it_adds_half() {
        let rule = Rule::of(
            "Night::cents",
            "`Night` adds half to the price of the tariff that it holds. That half is rounded down.",
        );
        let mut record = Record::new(&rule);
        for mut case in cases(12, 1..=3) {
            let base = PerKilo("K", case.dice.random_range(1..3000));
            let kilos = case.dice.random_range(1..10_000);
            let (usual, nights) = (base.cents(kilos), case.size);
            let given = format!(
                "a tariff that asks {usual} cents for {kilos} kilos, inside {nights} `Night`"
            );
            record.case(given, || {
                let night = (1..nights).fold(at_night(base), |inner, _| at_night(inner));
                Tariff::cents(&night, kilos)
            });
        }
        snapshot!(rule, "nights", record);
    }
}

mod receipts {
    use super::*;

    #[test]
    fn with_any_tariff_a_receipt_has_three_parts() {
        let rule = Rule::of(
            "Receipt::receipt",
            "A receipt has the tariff's code, the animal's name and the price in cents, with one space between them.",
        );
        let generated = cases(8, 1..=1).map(|mut case| any_animal(&mut case, 10_000));
        let all = [Animal::new("Ada", 40), Animal::new("Bo", 0)]
            .into_iter()
            .chain(generated);
        for (animal, code) in all.zip(["K", "K+N", "vip"].into_iter().cycle()) {
            let tariff = PerKilo(code, 7);
            let cents = tariff.cents(animal.kilos);
            rule.given(format!(
                "a tariff `{code}` that asks {cents} cents for {animal:?}"
            ))
            .equal(
                Receipt::receipt(&tariff, &animal),
                format!("{code} {} {cents}", animal.name),
            );
        }
    }
}
