use harness::{Rule, cases, snapshot};
use rstest::rstest;
use werewolf::s06_behaviors::Behavior;
use werewolf::s07_role_attach::Behaviors;
use werewolf::s09_full_day::{exam, run_behavior};
use werewolf::{Engine, Phase, Transcript};

use crate::casts::{any_labels, any_seats, engine_with};
use crate::support::{SILENCE, empty_engine, in_name_order, said};

/// A behaviour that tells what it was called with.
struct Witness(&'static str);

impl Behavior for Witness {
    fn execute(&self, engine: &Engine, player: &str, out: &mut Transcript) {
        out.say(format!("{player} {} on day {}", self.0, engine.days_played));
    }
}

mod transcript {
    use super::*;

    #[rstest]
    #[case::phase_1(1, &["Tyrion hunts on day 5"])]
    #[case::phase_3(3, &["Tyrion lies on day 5"])]
    #[case::a_gap(2, SILENCE)]
    #[case::beyond_the_list(4, SILENCE)]
    fn a_phase_runs_its_own_behavior_or_nothing(#[case] phase: usize, #[case] expected: &[&str]) {
        let rule = Rule::of(
            "run_behavior",
            "A phase executes its own behaviour once; a gap or a phase beyond the list does nothing.",
        )
        .given(format!("Tyrion, day 5, phase {phase}, and the list [-, hunts, -, lies]"));
        let mut list = Behaviors::default();
        list.attach(Phase(1), Box::new(Witness("hunts")));
        list.attach(Phase(3), Box::new(Witness("lies")));
        let mut engine = empty_engine();
        engine.days_played = 5;
        let lines = said(|out| run_behavior(&list, &engine, Phase(phase), "Tyrion", out));
        rule.lines(&lines, expected);
    }

    #[test]
    fn the_game_starts_once() {
        let rule = Rule::of(
            "exam",
            "`exam` runs one game, and says nothing by itself: `run` says the banner and plays the day.",
        )
        .given("how many times the banner is said");
        let lines = said(exam);
        let banners = lines
            .iter()
            .filter(|line| line.contains("démarrage du jeu"));
        rule.equal(banners.count(), 1);
    }

    #[test]
    fn the_whole_day_reads_as_in_the_exam() {
        let rule = Rule::of(
            "exam",
            "After the banner, the seven players play the four phases, each behaviour right below its player.",
        )
        .given("the turns of each phase sorted by name, since their order is free");
        snapshot!(rule, "full_day_exam", in_name_order(&said(exam)));
    }

    #[test]
    fn with_any_list_a_phase_runs_only_its_own_behavior() {
        let rule = Rule::of(
            "run_behavior",
            "In any list, a phase executes its own behaviour once, for the given player, and nothing else.",
        );
        for mut case in cases(24, 0..=11) {
            let mut labels = any_labels(case.size, &mut case.dice);
            let mut list = Behaviors::default();
            for &label in &labels {
                list.push((label != "-").then(|| Box::new(Witness(label)) as Box<dyn Behavior>));
            }
            let shown = labels.join(", ");
            let seats = any_seats(1 + case.size, &mut case.dice);
            let (player, day) = (seats[0].0, case.size as u32);
            let engine = engine_with(&seats, day);
            labels.extend(["-"; 4]);
            for (phase, label) in labels.into_iter().enumerate() {
                let rule = rule.given(format!(
                    "{player}, day {day}, phase {phase}, and the list [{shown}] (- is a gap)"
                ));
                let lines = said(|out| run_behavior(&list, &engine, Phase(phase), player, out));
                match label {
                    "-" => rule.lines(&lines, SILENCE),
                    _ => rule.lines(&lines, &[format!("{player} {label} on day {day}")]),
                }
            }
        }
    }

    #[test]
    fn with_earlier_lines_the_game_comes_after_them() {
        let rule = Rule::of(
            "exam",
            "Each call of `exam` adds one whole game to what `out` already holds.",
        )
        .given("two calls; the turns of each phase sorted by name");
        let twice = said(|out| (0..2).for_each(|_| exam(out)));
        rule.text(in_name_order(&twice), in_name_order(&said(exam)).repeat(2));
    }
}
