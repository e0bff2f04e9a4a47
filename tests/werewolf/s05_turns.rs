use harness::{Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;
use werewolf::s03_role::Role;
use werewolf::s07_role_attach::Behaviors;
use werewolf::{Card, Engine, Phase, Transcript};

use crate::casts::{any_seats, any_sentences};
use crate::support::{Extra, empty_engine, in_name_order, said, table};

/// A role with an `execute` of its own, which tells what it was called with.
struct Witness(Card, Behaviors);

impl Role for Witness {
    fn card(&self) -> Card {
        self.0
    }

    fn behaviors(&self) -> &Behaviors {
        &self.1
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        &mut self.1
    }

    fn execute(&self, engine: &Engine, phase: Phase, player: &str, out: &mut Transcript) {
        out.say(testimony(player, self.0, phase, engine.players.len()));
    }
}

fn testimony(player: &str, card: Card, phase: Phase, seats: usize) -> String {
    format!("  (execute: {player} as {card:?}, phase {phase}, at a table of {seats})")
}

mod every_player {
    use super::*;

    /// Seats the players at `engine`, and plays each of `phases` in turn.
    fn check_turns(mut engine: Engine, seats: &[(&str, Card)], phases: &[usize]) {
        let rule = Rule::of(
            "Engine::play_turns",
            "Each player's role has `execute` called once, with this engine, the phase and the name.",
        );
        for &(name, card) in seats {
            let role = Witness(card, Behaviors::default());
            engine.players.insert(name.to_string(), Box::new(role));
        }
        for &phase in phases {
            let rule = rule.given(format!(
                "phase {phase}, and {} players whose `execute` says what it is called with; lines sorted by name",
                seats.len()
            ));
            let line =
                |&(name, card): &(&str, Card)| testimony(name, card, Phase(phase), seats.len());
            let mut expected: Vec<String> = seats.iter().map(line).collect();
            expected.sort();
            let mut lines = said(|out| engine.play_turns(Phase(phase), out));
            lines.sort();
            rule.lines(&lines, &expected);
        }
    }

    #[rstest]
    #[case::one_player(&[("Grogu", Card::LittleGirl)], 0)]
    #[case::nobody(&[], 1)]
    #[case::three_players(
        &[("Ada", Card::WereWolf), ("Basile", Card::Peasant), ("Chloé", Card::WereWolf)],
        2,
    )]
    fn each_player_executes_their_own_role_once(
        #[case] seats: &[(&str, Card)],
        #[case] phase: usize,
    ) {
        check_turns(empty_engine(), seats, &[phase]);
    }

    #[test]
    fn every_player_plays_every_phase_of_a_day() {
        let rule = Rule::of(
            "Engine::play_turns",
            "In each phase of a day, every player plays once.",
        )
        .given("three players and two phases; turns sorted by name");
        let mut engine = empty_engine();
        engine.phases = vec!["Minuit", "Midi"];
        engine.players = table(&["Pixel", "Cersei", "Grogu"], || {
            Extra::silent(Card::Peasant)
        });
        let lines = said(|out| engine.run_day(out));
        snapshot!(rule, "turns_day", in_name_order(&lines));
    }

    #[test]
    fn with_any_table_each_player_plays_once() {
        for mut case in cases(20, 1..=20) {
            let mut engine = empty_engine();
            engine.phases = any_sentences(12, &mut case.dice);
            engine.days_played = case.dice.random_range(0..3);
            let seats = any_seats(case.size, &mut case.dice);
            let later = case.dice.random_range(4..12);
            check_turns(engine, &seats, &[0, 1, 2, 3, later, 0]);
        }
    }
}
