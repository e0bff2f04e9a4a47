use std::panic::catch_unwind;

use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;
use werewolf::s03_role::Role;
use werewolf::s07_role_attach::Behaviors;
use werewolf::s09_full_day::run_behavior;
use werewolf::{Card, Phase};

use crate::casts::{CARDS, any_seats, engine_with};
use crate::support::{Extra, Labelled, empty_engine, said};

/// A role that keeps both of the trait's default methods.
struct Plain(Behaviors);

impl Role for Plain {
    fn card(&self) -> Card {
        Card::Peasant
    }

    fn behaviors(&self) -> &Behaviors {
        &self.0
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        &mut self.0
    }
}

mod execute {
    use super::*;

    #[rstest]
    #[case::pikachu_at_dusk("Pikachu", 0, "  Pikachu joue l'étape 0")]
    #[case::cersei_in_the_morning("Cersei", 3, "  Cersei joue l'étape 3")]
    #[case::any_name_and_phase("Mère-Grand", 12, "  Mère-Grand joue l'étape 12")]
    fn a_turn_is_announced(#[case] player: &str, #[case] phase: usize, #[case] expected: &str) {
        // Stated first, because an `execute` that goes round `act` panics in step 9's stub.
        let rule = Rule::of(
            "Role::execute",
            "`execute` announces the turn and calls `self.act` once: a role may have an `act` of its own.",
        )
        .given("how many times `act` is called in one turn");
        let role = Extra::telling(Card::Peasant);
        let (acts, lines): (Vec<_>, Vec<_>) =
            said(|out| Role::execute(&role, &empty_engine(), Phase(phase), player, out))
                .into_iter()
                .partition(|line| line.starts_with("    (act:"));
        rule.equal(acts.len(), 1);

        Rule::of(
            "Role::execute",
            "A turn is announced by two spaces, then `PLAYER joue l'étape PHASE`.",
        )
        .given(format!("{player} plays phase {phase}"))
        .lines(&lines, &[expected]);
    }

    #[test]
    fn the_role_acts_once_after_the_announcement() {
        let rule = Rule::of(
            "Role::execute",
            "After the announcement, `execute` calls `self.act` once, with the same arguments.",
        )
        .given(
            "Tyrion plays phases 0 and 2 of day 5, in a role whose `act` says when it is called",
        );
        let role = Extra::telling(Card::WereWolf);
        let mut engine = empty_engine();
        engine.days_played = 5;
        let lines = said(|out| {
            Role::execute(&role, &engine, Phase::DUSK, "Tyrion", out);
            Role::execute(&role, &engine, Phase::WOLVES, "Tyrion", out);
        });
        snapshot!(rule, "role_acts", lines.join("\n"));

        let rule = Rule::of(
            "Role::act",
            "`act` stays as it was written: it calls `run_behavior`.",
        );
        // Steps 7 and 9 panic while they are stubs, and then so must `act`.
        let outcome = |lines: Result<Vec<String>, _>| {
            lines.unwrap_or_else(|_| vec!["(it reaches a `todo!()` of step 7 or 9)".to_string()])
        };
        let lists: [fn() -> Behaviors; 2] = [Behaviors::default, || {
            let mut list = Behaviors::default();
            list.push(Some(Box::new(Labelled("(the behaviour of phase 0)"))));
            list
        }];
        for list in lists {
            let direct =
                || said(|out| run_behavior(&list(), &empty_engine(), Phase::DUSK, "Pixel", out));
            let by_act = || {
                said(|out| Role::act(&Plain(list()), &empty_engine(), Phase::DUSK, "Pixel", out))
            };
            rule.lines(
                &outcome(catch_unwind(by_act)),
                &outcome(catch_unwind(direct)),
            );
        }
    }

    #[test]
    fn with_any_card_and_phase_the_turn_is_the_same() {
        let rule = Rule::of(
            "Role::execute",
            "Every role, in every phase, announces the turn and then calls `self.act` once with the same arguments.",
        );
        let mut record = Record::new(&rule);
        for (mut case, card) in cases(28, 0..=6).zip(CARDS.into_iter().cycle()) {
            let (phase, day) = (case.size, case.dice.random_range(0..4));
            let mut seats = any_seats(case.dice.random_range(1..8), &mut case.dice);
            seats[0].1 = card;
            let (player, engine) = (seats[0].0, engine_with(&seats, day));
            let given = format!(
                "{player}, a {card:?} at a table of {}, plays phase {phase} of day {day}",
                seats.len()
            );
            record.case(given, || {
                let role = Extra::telling(card);
                said(|out| Role::execute(&role, &engine, Phase(phase), player, out)).join("\n")
            });
        }
        snapshot!(rule, "role_any_turn", record);
    }
}
