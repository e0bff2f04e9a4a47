use harness::{Rule, snapshot};
use rstest::rstest;
use werewolf::s03_role::Role;
use werewolf::{Card, Phase};

use crate::support::{Extra, empty_engine, said};

mod execute {
    use super::*;

    #[rstest]
    #[case::pikachu_at_dusk("Pikachu", 0, "  Pikachu joue l'étape 0")]
    #[case::cersei_in_the_morning("Cersei", 3, "  Cersei joue l'étape 3")]
    #[case::any_name_and_phase("Mère-Grand", 12, "  Mère-Grand joue l'étape 12")]
    fn a_turn_is_announced(#[case] player: &str, #[case] phase: usize, #[case] expected: &str) {
        let rule = Rule::of(
            "Role::execute",
            "A turn is announced by two spaces, then `PLAYER joue l'étape PHASE`.",
        )
        .given(format!("{player} plays phase {phase}"));
        let role = Extra::silent(Card::Peasant);
        let lines = said(|out| Role::execute(&role, &empty_engine(), Phase(phase), player, out));
        rule.lines(&lines, &[expected]);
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
    }
}
