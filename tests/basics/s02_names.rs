use basics::s02_names::{badge, shorten};
use harness::{Case, Record, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn any_name(case: &mut Case) -> String {
    let letters = ['a', 'n', 'B', 'é', 'Ç', 'œ', 'z', ' ', '-', '.'];
    let letter = |_| *letters.choose(&mut case.dice).unwrap();
    (0..case.size).map(letter).collect()
}

mod badges {
    use super::*;

    fn check(rule: &str, examples: &[(u32, &str, &str)]) {
        let rule = Rule::of("badge", rule);
        for &(number, name, expected) in examples {
            rule.given(format!("badge({number}, {name:?})"))
                .equal(badge(number, name).as_str(), expected);
        }
    }

    #[test]
    fn a_badge_has_the_number_and_the_name() {
        let rule = "A badge is the number, a `-`, and the name in capitals, accents included.";
        check(
            rule,
            &[(7, "Ada", "7-ADA"), (120, "Zoé", "120-ZOÉ"), (0, "", "0-")],
        );
    }

    #[test]
    fn spaces_at_the_ends_go() {
        let rule = "The spaces at both ends of the name go, and those inside it stay.";
        check(rule, &[(1, "  Bo ", "1-BO"), (2, " Big  Bo", "2-BIG  BO")]);
    }

    #[test]
    fn with_any_name_the_badge_is_right() {
        let rule = Rule::of(
            "badge",
            "A badge is the number, a `-`, and the name in capitals with no space at its ends.",
        );
        let mut record = Record::new(&rule);
        for mut case in cases(12, 1..=36) {
            let (name, number) = (any_name(&mut case), case.dice.random_range(0..100_000));
            record.case(format!("badge({number}, {name:?})"), || {
                format!("{:?}", badge(number, &name))
            });
        }
        snapshot!(rule, "badges", record);
    }
}

mod short_names {
    use super::*;

    fn check(rule: &str, examples: &[(&str, usize, &str)]) {
        let rule = Rule::of("shorten", rule);
        for &(name, most, expected) in examples {
            rule.given(format!("shorten({name:?}, {most})"))
                .equal(shorten(name, most).as_str(), expected);
        }
    }

    #[test]
    fn a_long_name_is_cut() {
        let rule = "A longer name keeps its first `most` characters, and a `.` comes after them.";
        check(
            rule,
            &[("Biquette", 4, "Biqu."), ("Ada", 2, "Ad."), ("Bo", 0, ".")],
        );
    }

    #[test]
    fn a_short_name_stays() {
        let rule = "A name of at most `most` characters stays as it is.";
        check(
            rule,
            &[
                ("Bo", 4, "Bo"),
                ("Ada", 3, "Ada"),
                ("", 0, ""),
                (" a ", 3, " a "),
            ],
        );
    }

    #[test]
    fn an_accent_is_one_character() {
        let rule = "Count characters, not bytes: `é` is one character, and two bytes.";
        check(
            rule,
            &[("Zoé", 3, "Zoé"), ("Éloi", 2, "Él."), ("Éloi", 1, "É.")],
        );
    }

    #[test]
    fn with_any_name_the_cut_is_right() {
        let rule = Rule::of(
            "shorten",
            "Only a name of more than `most` characters is cut, and gets a `.`.",
        );
        let mut record = Record::new(&rule);
        for mut case in cases(30, 1..=30) {
            let name = any_name(&mut case);
            let most = case.dice.random_range(case.size / 2..case.size + 2);
            record.case(format!("shorten({name:?}, {most})"), || {
                format!("{:?}", shorten(&name, most))
            });
        }
        snapshot!(rule, "short_names", record);
    }
}
