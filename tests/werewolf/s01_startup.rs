use std::panic::catch_unwind;

use harness::{Rule, cases, snapshot};
use rstest::rstest;
use werewolf::s01_startup::{banner, run};
use werewolf::s03_role::Role;
use werewolf::{Card, Engine, Players, Transcript};

use crate::casts::{any_seats, any_sentences, engine_with};
use crate::support::{Extra, empty_engine, said, table};

mod banner {
    use super::*;

    #[test]
    fn the_game_opens_with_its_banner() {
        let rule = Rule::of(
            "banner",
            "The game opens with its banner, said in `out` as one line.",
        );
        rule.lines(&said(banner), &["---- démarrage du jeu ----"]);
    }

    #[test]
    fn what_was_already_said_stays_above_the_banner() {
        let rule = Rule::of("banner", "The banner is added to what `out` already holds.");
        let mut out = Transcript::new();
        out.say("(an earlier line)");
        banner(&mut out);
        snapshot!(rule, "startup_banner", out);
    }

    #[test]
    fn with_any_number_of_calls_each_says_the_banner() {
        let rule = Rule::of(
            "banner",
            "Each call says the banner, even if `out` already has it.",
        );
        let mut out = Transcript::new();
        for calls in 1..=3 {
            let rule = rule.given(format!("the number of lines after {calls} calls"));
            banner(&mut out);
            rule.equal(out.lines().len(), calls);
        }
    }
}

/// These compare with the student's own banner, so that a slip in it costs one question.
mod play {
    use super::*;

    #[rstest]
    #[case::nothing(&[], &[])]
    #[case::a_small_game(&["Minuit", "Midi"], &["Grogu", "Pixel"])]
    fn a_new_engine_keeps_its_phases_and_players(
        #[case] phases: &[&'static str],
        #[case] names: &[&str],
    ) {
        let rule = Rule::of(
            "Engine::new",
            "A new engine keeps the phases and the players that it is given.",
        );
        let players = table(names, || Extra::silent(Card::Peasant));
        let engine = Engine::new(phases.to_vec(), players);
        rule.given("the field `phases`")
            .equal(engine.phases.as_slice(), phases);
        let mut seated: Vec<&str> = engine.players.keys().map(String::as_str).collect();
        seated.sort();
        rule.given("the names in the field `players`")
            .equal(seated.as_slice(), names);
    }

    #[test]
    fn a_new_engine_has_played_no_day() {
        let rule = Rule::of("Engine::new", "A new engine's `days_played` is 0.");
        rule.equal(Engine::new(Vec::new(), Players::new()).days_played, 0);
    }

    #[test]
    fn playing_says_the_banner_once() {
        let rule = Rule::of("Engine::play", "`play` says the banner, once.");
        let lines = said(|out| empty_engine().play(out));
        rule.lines(&lines, &said(banner));
    }

    #[test]
    fn the_day_comes_after_the_banner() {
        let rule = Rule::of(
            "Engine::play",
            "`play` says the banner first, and then calls `run_day`.",
        );
        let mut out = Transcript::new();
        empty_engine().play(&mut out);
        let order = match out.day_starts() {
            [] => "no call of `run_day`",
            [0] => "`run_day`, with nothing said before",
            [_] => "the banner, then `run_day`",
            _ => "several calls of `run_day`",
        };
        rule.text(order, "the banner, then `run_day`");
    }

    #[rstest]
    #[case::the_first_day(0)]
    #[case::a_later_day(4)]
    fn playing_runs_one_day(#[case] before: u32) {
        let rule = Rule::of(
            "Engine::play",
            "`play` calls `run_day` once, which adds 1 to `days_played`.",
        )
        .given(format!("`days_played` was {before}"));
        let mut engine = empty_engine();
        engine.days_played = before;
        engine.play(&mut Transcript::new());
        rule.equal(engine.days_played, before + 1);
    }

    #[test]
    fn run_builds_an_engine_and_plays_it() {
        let rule = Rule::of(
            "run",
            "`run` builds an engine from its arguments, plays it once, and returns it.",
        );
        let players = table(&["Grogu", "Pixel"], || Extra::silent(Card::Peasant));
        let mut out = Transcript::new();
        let engine = run(Vec::new(), players, &mut out);
        rule.given("`days_played` of the engine returned")
            .equal(engine.days_played, 1);
        rule.given("the number of players in the engine returned")
            .equal(engine.players.len(), 2);
        rule.given("the transcript of a game with no phases")
            .lines(out.lines(), &said(banner));

        let rule = Rule::of("run", "`run` gives the engine the phases that it receives.")
            .given("the field `phases` of the engine returned");
        let phases = ["Minuit", "Midi"];
        let played = || run(phases.to_vec(), Players::new(), &mut Transcript::new()).phases;
        // A day with phases reaches step 2, which panics while it is a stub. That is no fault of
        // `run`, and an engine that lost its phases never gets that far.
        if let Ok(kept) = catch_unwind(played) {
            rule.equal(kept.as_slice(), &phases);
        }
    }

    /// All that an engine holds, with the players sorted by name.
    fn state(engine: &Engine) -> String {
        let mut seats = Vec::new();
        for (name, role) in &engine.players {
            seats.push(format!("{name}: {:?}", Role::card(role.as_ref())));
        }
        seats.sort();
        let (phases, days) = (&engine.phases, engine.days_played);
        format!("phases {phases:?}\nplayers {seats:?}\ndays_played {days}")
    }

    #[test]
    fn with_any_game_a_new_engine_keeps_everything() {
        let rule = Rule::of(
            "Engine::new",
            "A new engine keeps all its phases in order and all its players, and has played no day.",
        );
        for mut case in cases(20, 0..=19) {
            let seats = any_seats(case.size, &mut case.dice);
            let mut expected = engine_with(&seats, 0);
            expected.phases = any_sentences(case.size % 8, &mut case.dice);
            let rule = rule.given(format!(
                "the phases {:?} and the players {seats:?}",
                expected.phases
            ));
            let engine = Engine::new(expected.phases.clone(), engine_with(&seats, 0).players);
            rule.text(state(&engine), state(&expected));
        }
    }

    #[test]
    fn with_any_game_each_play_says_the_banner_and_runs_one_day() {
        let rule = Rule::of(
            "Engine::play",
            "Each call of `play` adds the banner to `out` and runs one day. The players stay.",
        );
        for mut case in cases(10, 0..=9) {
            let seats = any_seats(case.size, &mut case.dice);
            let mut engine = engine_with(&seats, 0);
            let (mut out, mut expected) = (Transcript::new(), Transcript::new());
            for days in 1..=3 {
                let rule = rule.given(format!(
                    "call number {days}, with no phases and the players {seats:?}"
                ));
                engine.play(&mut out);
                banner(&mut expected);
                rule.lines(out.lines(), expected.lines());
                rule.text(state(&engine), state(&engine_with(&seats, days)));
            }
        }
    }

    #[test]
    fn with_any_game_run_returns_the_engine_that_played() {
        let rule = Rule::of(
            "run",
            "With any players, `run` plays once in `out`, and returns the engine that has played.",
        );
        let (mut out, mut expected) = (Transcript::new(), Transcript::new());
        for mut case in cases(10, 0..=19) {
            let seats = any_seats(case.size, &mut case.dice);
            let earlier = out.lines().len();
            let rule = rule.given(format!(
                "no phases, the players {seats:?}, and {earlier} lines already in `out`"
            ));
            let engine = run(Vec::new(), engine_with(&seats, 0).players, &mut out);
            banner(&mut expected);
            rule.text(state(&engine), state(&engine_with(&seats, 1)));
            rule.lines(out.lines(), expected.lines());
        }
    }
}
