use harness::{Record, Rule, cases, snapshot};
use rstest::rstest;
use werewolf::s02_engine_loop::{phases, play_phases};
use werewolf::{Phase, Transcript};

use crate::casts::any_sentences;
use crate::support::said;

mod phases {
    use super::*;

    #[test]
    fn a_day_has_the_four_phases_of_the_exam() {
        let rule = Rule::of(
            "phases",
            "A day has the four sentences of the comment, exactly and in order.",
        );
        rule.lines(
            &phases(),
            &[
                "Le village s'endort",
                "La voyante se réveille et désigne un joueur dont elle veut découvrir le rôle",
                "Les loups-garous se réveillent, se reconnaissent et désignent une nouvelle victime",
                "C'est le matin, le village se réveille et ouvre les yeux",
            ],
        );
    }
}

mod phase_loop {
    use super::*;

    fn telling_turns(phase: Phase, out: &mut Transcript) {
        out.say(format!("  (turns of phase {phase})"));
    }

    #[rstest]
    #[case::one_phase(&["Minuit"], &["Étape 0 : Minuit"])]
    #[case::no_phase(&[], &[])]
    #[case::five_phases(
        &["Un", "Deux", "Deux", "Trois", "Soleil"],
        &["Étape 0 : Un", "Étape 1 : Deux", "Étape 2 : Deux", "Étape 3 : Trois", "Étape 4 : Soleil"],
    )]
    fn each_phase_is_announced_with_its_number(
        #[case] sentences: &[&str],
        #[case] expected: &[&str],
    ) {
        let rule = Rule::of(
            "play_phases",
            "Each of the given sentences is said as `Étape NUMBER : SENTENCE`, counting from 0.",
        )
        .given(format!("the sentences {sentences:?}"));
        let lines = said(|out| play_phases(sentences, out, |_, _| {}));
        rule.lines(&lines, expected);
    }

    #[test]
    fn the_players_act_after_each_announcement() {
        let rule = Rule::of(
            "play_phases",
            "After each announcement, `turns` is called once with that phase.",
        )
        .given("three sentences, and a `turns` that says when it is called");
        let lines = said(|out| play_phases(&["Minuit", "L'aube", "Midi"], out, telling_turns));
        snapshot!(rule, "engine_loop_turns", lines.join("\n"));
    }

    #[test]
    fn with_any_sentences_each_is_announced_and_played() {
        let rule = Rule::of(
            "play_phases",
            "Every sentence is announced as it is, after what `out` already holds. Then `turns` is called with its number.",
        );
        let mut record = Record::new(&rule);
        for mut case in cases(7, 0..=13) {
            let sentences = any_sentences(case.size, &mut case.dice);
            record.case(
                format!("one earlier line, and the sentences {sentences:?}"),
                || {
                    let mut out = Transcript::new();
                    out.say("(an earlier line)");
                    play_phases(&sentences, &mut out, telling_turns);
                    out
                },
            );
        }
        snapshot!(rule, "engine_loop_any_sentences", record);
    }
}
