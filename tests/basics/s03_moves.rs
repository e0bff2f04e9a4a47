use basics::s03_moves::{arrive, land, roll_call};
use harness::{Rule, snapshot};

use crate::support::{animals, any_animal, quays, written};

mod arriving {
    use super::*;

    #[test]
    fn animals_arrive_one_by_one() {
        let rule = Rule::of(
            "arrive",
            "The animal goes to the end of the quay, and the result is a `+` and its name.",
        )
        .given("arrive(&mut quay, ...): Ada:40, Zoé:7, Ada:40");
        let (mut quay, mut lines) = (Vec::new(), String::new());
        for animal in animals("Ada:40 Zoé:7 Ada:40") {
            let news = arrive(&mut quay, animal);
            lines += &format!("{news:?} {}\n", written(&quay));
        }
        snapshot!(rule, "arrivals", lines);
    }

    #[test]
    fn with_any_quay_the_animal_goes_last() {
        let rule = Rule::of(
            "arrive",
            "The animal goes to the end of the quay, and the result is a `+` and its name.",
        );
        for ((mut quay, mut case), (mut expected, mut same)) in quays().zip(quays()) {
            let animal = any_animal(&mut case, 10_000);
            let rule = rule.given(format!("arrive(&mut {}, {animal:?})", written(&quay)));
            let news = format!("+{}", animal.name);
            rule.equal(arrive(&mut quay, animal), news);
            expected.push(any_animal(&mut same, 10_000));
            rule.text(written(&quay), written(&expected));
        }
    }
}

mod landing {
    use super::*;

    const RULE: &str = "The deck's animals go to the end of the shore, in order. The result counts only those of the deck.";

    #[test]
    fn the_deck_goes_after_the_shore() {
        let rule = Rule::of("land", RULE).given("land([Ada:40 Bo:7], &mut [Zoé:3])");
        let mut shore = animals("Zoé:3");
        rule.equal(land(animals("Ada:40 Bo:7"), &mut shore), 2);
        rule.text(written(&shore), "[Zoé:3 Ada:40 Bo:7]");
    }

    #[test]
    fn with_any_deck_all_land() {
        let rule = Rule::of("land", RULE);
        for start in ["", "Ada:5 Bo:9"] {
            for ((deck, case), (same, _)) in quays().zip(quays()) {
                let mut shore = animals(start);
                let rule = rule.given(format!("land({}, &mut [{start}])", written(&deck)));
                rule.equal(land(deck, &mut shore), case.size);
                let expected = Vec::from_iter(animals(start).into_iter().chain(same));
                rule.text(written(&shore), written(&expected));
            }
        }
    }
}

mod calling {
    use super::*;

    #[test]
    fn with_any_quay_each_name_is_called() {
        let rule = Rule::of(
            "roll_call",
            "The list has the name of each animal, in the quay's order, even if a name repeats.",
        );
        for (quay, _) in quays() {
            let rule = rule.given(format!("roll_call(&{})", written(&quay)));
            let expected = Vec::from_iter(quay.iter().map(|animal| &animal.name));
            rule.equal(Vec::from_iter(&roll_call(&quay)), expected);
        }
    }
}
