use ants::s18_mutant_bees::mutant;
use ants::{Bee, BeeAction, Rules};
use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rstest::rstest;

use crate::support::{Stage, at};

const KEY: &str = "x is a turn in which it is blocked, and - one in which it is free";

/// The mutant of `words`, which are all mutations.
fn made(rule: &Rule, words: &str) -> Bee {
    let rule = rule.given(format!("mutant({words:?})"));
    let bee = mutant(words);
    rule.equal(bee.as_ref().err(), None);
    bee.unwrap()
}

/// What `bee` does in each turn of `path`: `fly`, or the damage of its sting.
fn actions(bee: &mut Bee, path: &str) -> String {
    let action = |turn| match bee.kind.decide(turn == 'x') {
        BeeAction::Sting(damage) => damage.to_string(),
        BeeAction::Fly => "fly".to_string(),
    };
    path.chars().map(action).collect::<Vec<_>>().join(" ")
}

/// Requires the armor of a new mutant, and its actions on `path`.
fn check(rule: &str, words: &str, armor: u32, path: &str, expected: &str) {
    let rule = Rule::of("mutant", rule);
    let mut bee = made(&rule, words);
    rule.given(format!("the armor of mutant({words:?})"))
        .equal(bee.armor, armor);
    rule.given(format!(
        "the stings and flights of mutant({words:?}) in the turns {path}\n({KEY})"
    ))
    .text(actions(&mut bee, path), expected);
}

mod alone {
    use super::*;

    #[test]
    fn a_mutant_starts_as_an_ordinary_bee() {
        let rule = "With no word, a mutant has armor 3. It stings for 1 when it is blocked, and flies when it is free.";
        check(rule, "", 3, "-xxxx-", "fly 1 1 1 1 fly");
    }

    #[rstest]
    #[case::tough("tough", 5, "-xxx", "fly 1 1 1", "`tough` adds 2 to the armor.")]
    #[case::sharp("sharp", 3, "-xxx", "fly 2 2 2", "`sharp` adds 1 to a sting.")]
    #[case::angry("angry", 3, "-xxx", "fly 2 2 2", "`angry` doubles a sting.")]
    #[case::restless(
        "restless",
        3,
        "xxxx-xx-xxx",
        "1 1 fly 1 fly 1 fly fly 1 1 fly",
        "`restless` turns every third sting that it receives into a flight. Flights do not change its count."
    )]
    #[case::charged(
        "charged",
        3,
        "x--xx-x",
        "1 fly fly 3 1 fly 2",
        "`charged` gains 1 charge from each flight. It adds its charge to a sting, and the charge goes back to 0."
    )]
    fn each_mutation_keeps_to_its_rule(
        #[case] word: &str,
        #[case] armor: u32,
        #[case] path: &str,
        #[case] expected: &str,
        #[case] rule: &str,
    ) {
        check(rule, word, armor, path, expected);
    }

    #[test]
    fn every_mutant_has_the_same_name_and_symbol() {
        let rule = Rule::of("mutant", "Its name is `mutant`, and its symbol `M`.");
        for words in ["", "tough", "sharp", "angry", "restless", "charged"] {
            let kind = made(&rule, words).kind;
            rule.given(format!("mutant({words:?})"))
                .equal((kind.name(), kind.symbol()), ("mutant", 'M'));
        }
    }

    #[test]
    fn two_mutants_have_each_their_own_memory() {
        let rule = Rule::of("mutant", "Each bee has its own charge.");
        let mut bees = [made(&rule, "charged"), made(&rule, "charged")];
        let rule = rule.given(
            "two charged mutants: the first flies twice, then the second stings, then the first",
        );
        let turns = [(0, "--"), (1, "x"), (0, "x")];
        let done = turns.map(|(which, path)| actions(&mut bees[which], path));
        rule.lines(&done, &["fly fly", "1", "3"]);
    }

    #[rstest]
    #[case("sleepy", "sleepy")]
    #[case("angry Tough sharp shy", "Tough")]
    #[case("charged sharper", "sharper")]
    #[case("sharp,angry", "sharp,angry")]
    #[case("sharp, angry", "sharp,")]
    #[case("  tough  rest  less", "rest")]
    fn unknown_words_are_refused(#[case] words: &str, #[case] unknown: &str) {
        let rule = Rule::of(
            "mutant",
            "The error is the first word that is not a mutation, with nothing added.",
        );
        rule.given(format!("the error of mutant({words:?})"))
            .equal(mutant(words).err().as_deref(), Some(unknown));
    }
}

mod together {
    use super::*;

    #[rstest]
    #[case("sharp angry", "4")]
    #[case("angry sharp", "3")]
    #[case(" angry  sharp ", "3")]
    #[case("   angry       sharp     ", "3")]
    #[case("    ", "1")]
    fn a_sting_goes_through_the_words_in_order(#[case] words: &str, #[case] sting: &str) {
        let rule = "The mutations apply from the first word to the last. One or more spaces separate the words.";
        check(rule, words, 3, "x", sting);
    }

    #[rstest]
    #[case("restless charged", "1 1 fly 2 1 fly 2")]
    #[case("charged restless", "1 1 fly 1 1 fly 1")]
    fn each_mutation_sees_only_the_one_before(#[case] words: &str, #[case] expected: &str) {
        let rule = "A mutation receives what the one before it gives. It does not know whether the bee is blocked, or what the bee does in the end.";
        check(rule, words, 3, "xxxxxxx", expected);
    }

    #[rstest]
    #[case("tough sharp tough", 7, "x", "2")]
    #[case("angry sharp angry", 3, "x", "6")]
    #[case("charged charged", 3, "--xx", "fly fly 5 1")]
    #[case("restless restless", 3, "xxxxxxxxx", "1 1 fly fly 1 fly 1 fly fly")]
    fn repeated_words_all_count(
        #[case] words: &str,
        #[case] armor: u32,
        #[case] path: &str,
        #[case] expected: &str,
    ) {
        let rule = "A repeated word counts each time, and each has its own count or charge.";
        check(rule, words, armor, path, expected);
    }

    #[test]
    fn with_any_length_nothing_has_a_limit() {
        let rule = "There is no limit on the words, the armor, a sting, a count or a charge.";
        check(rule, &"tough ".repeat(140), 283, "x", "1");
        check(rule, &"angry ".repeat(17), 3, "x", "131072");
        check(rule, &"sharp ".repeat(300), 3, "x", "301");
        for flights in [4, 11, 300] {
            let (path, flown) = ("-".repeat(flights) + "xx", "fly ".repeat(flights));
            check(
                rule,
                "charged",
                3,
                &path,
                &format!("{flown}{} 1", flights + 1),
            );
        }
        check(
            rule,
            "restless",
            3,
            &"x".repeat(300),
            &["1 1 fly"; 100].join(" "),
        );
    }

    #[test]
    fn through_a_tunnel_a_mutant_plays_like_any_bee() {
        let rule = "In a game, a `restless charged` mutant (M) stings twice, flies past the ant, and stings harder after a flight.";
        let bee = made(&Rule::of("mutant", rule), "restless charged");
        let mut scene = Stage::new(Rules::BASIC, &[]).scene("mutant", rule, "post:9 | post:9 | .");
        scene.game.colony.add_bee(at(2), bee);
        scene.turns(&[
            "post:9 | post:9 M3 | .",
            "post:9 | post:7 M3 | .",
            "post:9 | post:6 M3 | .",
            "post:9 M3 | post:6 | .",
            "post:7 M3 | post:6 | .",
        ]);
    }

    #[test]
    fn with_any_words_the_mutations_keep_to_their_rules() {
        let rule = Rule::of(
            "mutant",
            "Any list of mutations applies in order, each as in the chapter's table.",
        );
        let mut record = Record::new(&rule);
        for mut case in cases(40, 2..=11) {
            let all = ["tough", "sharp", "angry", "restless", "charged"];
            let draw = |_| *all.choose(&mut case.dice).unwrap();
            let words = (0..case.size).map(draw).collect::<Vec<_>>().join(" ");
            let turn = |_| {
                if case.dice.random_ratio(2, 3) {
                    'x'
                } else {
                    '-'
                }
            };
            let path: String = (0..10 + 3 * case.size).map(turn).collect();
            let given = format!("mutant({words:?}) in the turns {path} ({KEY})");
            record.case(given, || match mutant(&words) {
                Ok(mut bee) => {
                    let armor = bee.armor;
                    format!("armor {armor}: {}", actions(&mut bee, &path))
                }
                Err(word) => format!("Err({word:?})"),
            });
        }
        snapshot!(rule, "mutants_any_words", record);
    }
}
