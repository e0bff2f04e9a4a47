use basics::s11_crossings::{Crossings, takings};
use harness::{Record, Rule, show, snapshot};
use rand::RngExt;

use crate::support::{PerKilo, animals, quays, written};

mod paying {
    use super::*;

    const RULE: &str =
        "Each animal of 5 kilos or more pays the tariff's price, and the others pay nothing.";

    fn given(quay: &str) -> String {
        format!("{quay}, and a tariff of 10 cents a kilo, plus 1 for each animal")
    }

    #[test]
    fn light_animals_pay_nothing() {
        let rule = Rule::of("takings", RULE);
        for (quay, cents) in [("Ada:40 Bo:7", 472), ("Mimi:4 Zoé:5", 51), ("", 0)] {
            rule.given(given(&format!("[{quay}]")))
                .equal(takings(&animals(quay), &PerKilo("K", 10)), cents);
        }
    }

    #[test]
    fn with_any_animals_the_prices_add_up() {
        let rule = Rule::of("takings", RULE);
        let mut record = Record::new(&rule);
        for (quay, _) in quays() {
            record.case(given(&written(&quay)), || takings(&quay, &PerKilo("K", 10)));
        }
        snapshot!(rule, "takings", record);
    }
}

mod crossing {
    use super::*;

    /// Requires, after each call of `next`, who has crossed and who waits. No animal is `None`.
    fn check(rule: &str, quay: &str, most_kilos: u32, calls: &[(&str, &str)]) {
        let mut given = format!("Crossings::new([{quay}], {most_kilos})");
        let waiting = Rule::of("Crossings::waiting", rule).given(format!("{given}, waiting()"));
        let mut crossings = Crossings::new(animals(quay), most_kilos);
        waiting.text(written(crossings.waiting()), format!("[{quay}]"));
        for &(load, left) in calls {
            given += ", next()";
            let next = Rule::of("Crossings::next", rule).given(&given);
            let crossed = Iterator::next(&mut crossings).map(|load| written(&load));
            let shown =
                |load: Option<String>| load.map_or("None".into(), |it| format!("Some({it})"));
            next.text(
                shown(crossed),
                shown((!load.is_empty()).then(|| format!("[{load}]"))),
            );
            next.given(format!("{given}, waiting()"))
                .text(written(crossings.waiting()), format!("[{left}]"));
        }
    }

    #[test]
    fn all_cross_in_turn() {
        let rule = "Each crossing takes the waiting animals that fit, in order. When nobody waits, `next` returns `None`.";
        let calls = [("Ada:40 Bo:10", "Zoé:30"), ("Zoé:30", ""), ("", "")];
        check(rule, "Ada:40 Bo:10 Zoé:30", 50, &calls);
        check(rule, "", 50, &[("", "")]);
        check(rule, "Mimi:0", 0, &[("Mimi:0", ""), ("", "")]);
    }

    #[test]
    fn others_pass_an_animal_that_does_not_fit() {
        let rule = "An animal that does not fit goes on waiting, and those behind it still try. The waiting animals keep their order.";
        let calls = [("Ada:40 Bo:7", "Zoé:30 Mimi:20"), ("Zoé:30 Mimi:20", "")];
        check(rule, "Ada:40 Zoé:30 Bo:7 Mimi:20", 50, &calls);
    }

    #[test]
    fn too_heavy_an_animal_never_crosses() {
        let rule = "If no animal can cross, `next` returns `None`, and they all go on waiting.";
        let calls = [("Bo:7", "Titan:900"), ("", "Titan:900"), ("", "Titan:900")];
        check(rule, "Titan:900 Bo:7", 50, &calls);
    }

    #[test]
    fn with_any_quay_each_crossing_is_right() {
        let rule = Rule::of(
            "Crossings::next",
            "Each crossing takes the waiting animals that fit, in order. When nobody waits, `next` returns `None`.",
        );
        let mut record = Record::new(&rule);
        for (quay, mut case) in quays() {
            let heaviest = quay.iter().map(|animal| animal.kilos).max().unwrap_or(0);
            let most_kilos = case.dice.random_range(heaviest * 4 / 5..=heaviest * 2);
            record.case(
                format!("Crossings::new({}, {most_kilos})", written(&quay)),
                || {
                    let mut crossings = Crossings::new(quay, most_kilos);
                    let mut lines = String::new();
                    // One call more than there are animals, in case `next` never returns `None`.
                    for load in crossings.by_ref().take(case.size + 1) {
                        show("next", || written(&load));
                        lines += &format!("{}\n", written(&load));
                    }
                    lines + &format!("waiting: {}", written(crossings.waiting()))
                },
            );
        }
        snapshot!(rule, "crossings", record);
    }
}
