use harness::{Case, Record, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rstest::rstest;
use werewolf::s13_powers::death_toll;
use werewolf::{Attack, Seat, UnknownRole, old_death_toll};

const OLD_ROLES: [&str; 5] = ["peasant", "werewolf", "idiot", "hunter", "knight"];

fn wolves(seat: usize) -> Attack {
    Attack::Wolves(Seat(seat))
}

fn vote(seat: usize) -> Attack {
    Attack::Vote(Seat(seat))
}

fn situation(names: &[&str], attacks: &[Attack]) -> String {
    let seats: Vec<String> = (0..)
        .zip(names)
        .map(|(seat, name)| format!("{seat} {name}"))
        .collect();
    format!("the seats: {}\nthe attacks: {attacks:?}", seats.join(", "))
}

/// Requires exactly the seats `dead` to die, in that order. `table` has the roles' names.
#[track_caller]
fn check(rule: &str, table: &str, attacks: &[Attack], dead: &[usize]) {
    let names: Vec<&str> = table.split_whitespace().collect();
    let rule = Rule::of("death_toll", rule).given(situation(&names, attacks));
    let dead = dead.iter().copied().map(Seat).collect();
    rule.equal(death_toll(&names, attacks), Ok(dead));
}

/// A table of `roles`, and enough attacks that some players get several.
fn any_game(case: &mut Case, roles: &[&'static str]) -> (Vec<&'static str>, Vec<Attack>) {
    let (size, dice) = (case.size, &mut case.dice);
    let names = (0..size).map(|_| *roles.choose(dice).unwrap()).collect();
    let attacks = (0..size + 2 + size % 3 * size).map(|_| {
        let attack = if dice.random_bool(0.6) { wolves } else { vote };
        attack(dice.random_range(0..size))
    });
    (names, attacks.collect())
}

// A report shows the first failure by name, so the old rules come before the elder's.
mod six_roles {
    use super::*;

    #[rstest]
    #[case::no_attack(&[], &[])]
    #[case::in_order(&[vote(2), wolves(0)], &[2, 0])]
    #[case::twice(&[wolves(1), vote(1), wolves(1)], &[1])]
    fn old_rule_1_an_attack_kills(#[case] attacks: &[Attack], #[case] dead: &[usize]) {
        let rule = "An attack kills a living peasant, and does nothing to a dead player. The dead are listed in the order of their deaths.";
        check(rule, "peasant peasant peasant", attacks, dead);
    }

    #[rstest]
    #[case::attacked(&[wolves(0), wolves(0)], &[])]
    #[case::voted_out(&[vote(0)], &[0])]
    fn old_rule_2_the_werewolf(#[case] attacks: &[Attack], #[case] dead: &[usize]) {
        let rule = "A werewolf survives every attack of the wolves, and nothing else.";
        check(rule, "werewolf peasant", attacks, dead);
    }

    #[rstest]
    #[case::one_vote_each(&[vote(0), vote(1)], &[])]
    #[case::two_votes(&[vote(1), vote(1)], &[1])]
    #[case::the_wolves(&[wolves(0)], &[0])]
    fn old_rule_3_the_idiot(#[case] attacks: &[Attack], #[case] dead: &[usize]) {
        let rule = "The idiot survives the first vote against him, and nothing else. Each idiot has his own pardon.";
        check(rule, "idiot idiot", attacks, dead);
    }

    #[rstest]
    #[case::the_next_seat("peasant hunter werewolf", &[wolves(1)], &[1, 2])]
    #[case::past_the_dead("hunter peasant idiot", &[vote(1), vote(0)], &[1, 0, 2])]
    #[case::round_the_table("peasant peasant hunter", &[vote(2)], &[2, 0])]
    #[case::another_hunter("hunter hunter peasant werewolf", &[vote(0)], &[0, 1, 2])]
    #[case::nobody_left("hunter hunter", &[vote(0)], &[0, 1])]
    fn old_rule_4_the_hunter(
        #[case] table: &str,
        #[case] attacks: &[Attack],
        #[case] dead: &[usize],
    ) {
        let rule = "However the hunter dies, he shoots the next living player, if there is one. After the last seat comes seat 0.";
        check(rule, table, attacks, dead);
    }

    #[rstest]
    #[case::eaten("werewolf knight peasant werewolf", &[wolves(1)], &[1, 3])]
    #[case::past_a_dead_wolf("werewolf knight werewolf", &[vote(2), wolves(1)], &[2, 1, 0])]
    #[case::no_wolf("knight peasant", &[wolves(0)], &[0])]
    #[case::voted_out("knight werewolf", &[vote(0)], &[0])]
    #[case::shot("hunter knight werewolf", &[wolves(0)], &[0, 1])]
    fn old_rule_5_the_knight(
        #[case] table: &str,
        #[case] attacks: &[Attack],
        #[case] dead: &[usize],
    ) {
        let rule = "If the wolves kill the knight, the next living werewolf dies too. No other death of the knight does that.";
        check(rule, table, attacks, dead);
    }

    #[test]
    fn old_rule_6_an_unknown_name_is_an_error() {
        let names = ["peasant", "Hunter", "baker"];
        let rule = Rule::of(
            "death_toll",
            "The first name that is no role is the error, even if nobody attacks that seat.",
        )
        .given(situation(&names, &[]));
        let error = UnknownRole("Hunter".to_string());
        rule.equal(death_toll(&names, &[]), Err(error));
        for name in ["", " elder", "elders", "wolf", "Elder"] {
            let (names, attacks) = (["hunter", "idiot", name, "baker"], [vote(0), wolves(3)]);
            rule.given(situation(&names, &attacks)).equal(
                death_toll(&names, &attacks),
                Err(UnknownRole(name.to_string())),
            );
        }
    }

    #[test]
    fn old_rule_7_any_game_ends_as_it_did() {
        let rule = Rule::of(
            "death_toll",
            "A refactoring changes no result: with no elder, `death_toll` gives what `old_death_toll` gives.",
        );
        for mut case in cases(150, 1..=12).chain(cases(6, 33..=300)) {
            let (names, attacks) = any_game(&mut case, &OLD_ROLES);
            let rule = rule.given(situation(&names, &attacks));
            let expected = old_death_toll(&names, &attacks);
            rule.equal(death_toll(&names, &attacks), expected);
        }
    }

    #[rstest]
    #[case::one_attack_each(&[wolves(0), wolves(1)], &[])]
    #[case::two_attacks(&[wolves(1), wolves(1)], &[1])]
    #[case::a_vote(&[vote(0)], &[0])]
    #[case::a_shot(&[wolves(2)], &[2, 0])]
    fn the_elder_has_two_lives(#[case] attacks: &[Attack], #[case] dead: &[usize]) {
        let rule = "The elder survives the wolves' first attack on him, and nothing else. Each elder has his own second life.";
        check(rule, "elder elder hunter", attacks, dead);
    }

    #[rstest]
    #[case::the_idiot("elder idiot", &[vote(0), vote(1)], &[0, 1])]
    #[case::the_hunter("elder hunter peasant", &[vote(0), wolves(1)], &[0, 1])]
    #[case::the_knight("elder knight werewolf", &[vote(0), wolves(1)], &[0, 1])]
    #[case::another_elder("elder elder", &[vote(0), wolves(1)], &[0, 1])]
    #[case::not_the_werewolf("elder werewolf", &[vote(0), wolves(1)], &[0])]
    #[case::after_a_shot("hunter elder idiot", &[vote(0), vote(2)], &[0, 1, 2])]
    #[case::a_shot_hunter("hunter elder hunter peasant", &[wolves(0), vote(2)], &[0, 1, 2])]
    #[case::a_wolf_can_be_voted_out("elder werewolf", &[vote(0), vote(1)], &[0, 1])]
    #[case::after_a_wound("elder idiot", &[wolves(0), vote(0), vote(1)], &[0, 1])]
    fn the_village_loses_its_powers(
        #[case] table: &str,
        #[case] attacks: &[Attack],
        #[case] dead: &[usize],
    ) {
        let rule = "If a vote or a shot kills an elder, all the living players become peasants, except the werewolves.";
        check(rule, table, attacks, dead);
    }

    #[test]
    fn the_wolves_take_no_power_away() {
        let rule = "If the wolves kill an elder, the others keep their powers. A later vote against the dead elder changes nothing.";
        let attacks = [wolves(0), wolves(0), vote(0), vote(1)];
        check(rule, "elder idiot", &attacks, &[0]);
    }

    #[test]
    fn with_any_game_the_six_roles_work_together() {
        let rule = Rule::of(
            "death_toll",
            "Each role follows the chapter's table, at any seat and among any other roles.",
        );
        let roles = [&OLD_ROLES[..], &["elder"; 2]].concat();
        let mut record = Record::new(&rule);
        for mut case in cases(100, 2..=9).chain(cases(3, 33..=90)) {
            let (names, attacks) = any_game(&mut case, &roles);
            record.case(situation(&names, &attacks), || {
                format!("{:?}", death_toll(&names, &attacks))
            });
        }
        snapshot!(rule, "powers_any_game", record);
    }
}
