use basics::Animal;
use basics::s10_reading::{ReadError, read_animal, read_quay};
use harness::{Record, Rule, snapshot};
use rand::seq::IndexedRandom;

use crate::support::{animals, every_list, quays, written};

/// What short lines are made of.
const PIECES: [&str; 4] = ["é", "7", ",", " "];

/// The error for a weight that is written `text`.
fn bad_kilos(text: &str) -> ReadError {
    ReadError::Kilos(text.parse::<u32>().unwrap_err())
}

mod one_line {
    use super::*;

    fn check(rule: &str, line: &str, expected: Result<Animal, ReadError>) {
        Rule::of("read_animal", rule)
            .given(format!("read_animal({line:?})"))
            .equal(read_animal(line), expected);
    }

    #[test]
    fn a_parse_error_is_wrapped() {
        let rule = Rule::of(
            "ReadError::from",
            "`from` puts the error that it gets in `Kilos`.",
        );
        for text in ["heavy", "", "99999999999"] {
            let error = text.parse::<u32>().unwrap_err();
            rule.given(format!("{error:?}"))
                .equal(ReadError::from(error), bad_kilos(text));
        }
    }

    #[test]
    fn a_right_line_is_read() {
        let rule = "A line is a name, a comma and a weight. Spaces at the two ends of each part do not count.";
        check(rule, "Ada, 40", Ok(Animal::new("Ada", 40)));
        check(rule, "Zoé,0", Ok(Animal::new("Zoé", 0)));
        check(rule, "  big  Bo , 9876  ", Ok(Animal::new("big  Bo", 9876)));
    }

    #[test]
    fn a_wrong_line_gives_its_first_reason() {
        let rule = "The reasons are tried in this order: `NoComma`, `NoName`, `Kilos`.";
        for line in ["Ada 40", "", "  "] {
            check(rule, line, Err(ReadError::NoComma));
        }
        for line in [", 40", "  , 40", ", heavy", ","] {
            check(rule, line, Err(ReadError::NoName));
        }
        for kilos in ["heavy", "", "-4", "4.5", "4 0", "40 kg", "4294967296"] {
            check(rule, &format!("Ada, {kilos}"), Err(bad_kilos(kilos)));
        }
    }

    #[test]
    fn the_line_is_cut_at_its_first_comma() {
        let rule = "All that stands after the first comma is the weight.";
        for kilos in ["4,5", "Bo, 7", "40,"] {
            check(rule, &format!("Ada, {kilos}"), Err(bad_kilos(kilos)));
        }
    }

    #[test]
    fn with_any_short_line_the_first_reason_counts() {
        let rule = Rule::of(
            "read_animal",
            "The reasons are tried in this order: `NoComma`, `NoName`, `Kilos`.",
        );
        let mut record = Record::new(&rule);
        for line in every_list(&PIECES, 3).iter().map(|pieces| pieces.concat()) {
            record.case(format!("read_animal({line:?})"), || {
                match read_animal(&line) {
                    // How the library shows its own error may change.
                    Err(ReadError::Kilos(_)) => "Err(Kilos(..))".to_string(),
                    other => format!("{other:?}"),
                }
            });
        }
        snapshot!(rule, "short_lines", record);
    }
}

mod all_lines {
    use super::*;

    fn check(rule: &str, text: &str, expected: Result<&str, ReadError>) {
        Rule::of("read_quay", rule)
            .given(format!("read_quay({text:?})"))
            .equal(read_quay(text), expected.map(animals));
    }

    #[test]
    fn each_line_is_an_animal() {
        let rule =
            "Each line gives one animal, in order. A line that has nothing but spaces is skipped.";
        check(rule, "Ada, 40\nBo, 7", Ok("Ada:40 Bo:7"));
        check(rule, "\nBo, 7\n   \nBo, 7\n", Ok("Bo:7 Bo:7"));
        check(rule, "", Ok(""));
    }

    #[test]
    fn the_first_wrong_line_gives_the_error() {
        let rule = "The error is that of the first wrong line.";
        check(rule, "Ada, 40\nBo\n, 3", Err(ReadError::NoComma));
        check(rule, "Ada, 40\n\n, 3\nBo", Err(ReadError::NoName));
        check(rule, "Ada, 40,\nBo, 7", Err(bad_kilos("40,")));
        check(rule, "Ada, 40\nBo,", Err(bad_kilos("")));
        check(rule, "# Ada\nBo, 7", Err(ReadError::NoComma));
        check(rule, "Ada, x\nBo\nZoé, 3", Err(bad_kilos("x")));
    }

    #[test]
    fn with_any_short_line_only_a_blank_one_is_skipped() {
        let rule = Rule::of(
            "read_quay",
            "Each line gives one animal, in order. A line that has nothing but spaces is skipped.",
        );
        for line in every_list(&PIECES, 4).iter().map(|pieces| pieces.concat()) {
            let rule = rule.given(format!("read_quay({line:?})"));
            let expected = match line.trim() {
                "" => Ok(Vec::new()),
                _ => read_animal(&line).map(|animal| vec![animal]),
            };
            rule.equal(read_quay(&line), expected);
        }
    }

    #[test]
    fn with_any_text_each_line_is_read() {
        let rule = Rule::of(
            "read_quay",
            "Each line gives one animal, in order. A line that has nothing but spaces is skipped.",
        );
        let mut record = Record::new(&rule);
        for (quay, mut case) in quays() {
            let line = |Animal { name, kilos }: &Animal| {
                let end = ["\n", " \n", "\n\n", "\n \n"]
                    .choose(&mut case.dice)
                    .unwrap();
                format!("{name}, {kilos}{end}")
            };
            let text = String::from_iter(quay.iter().map(line));
            record.case(format!("read_quay({text:?})"), || match read_quay(&text) {
                Ok(quay) => format!("Ok({})", written(&quay)),
                Err(error) => format!("Err({error:?})"),
            });
        }
        snapshot!(rule, "quays", record);
    }
}
