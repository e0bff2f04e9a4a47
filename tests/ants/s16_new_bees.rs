use ants::s03_wall_ant::ants;
use ants::s16_new_bees::{dodger, swarm, wasp};
use ants::{Bee, Rules};
use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;

use crate::support::{Stage, at};

mod bees {
    use super::*;

    #[rstest]
    #[case::wasp(
        "wasp",
        wasp,
        "A wasp (written W here) has armor 3, and its sting takes 2."
    )]
    #[case::dodger(
        "dodger",
        dodger,
        "A dodger (D) has armor 2. It flies past the first ant that blocks it, and stings the next for 1."
    )]
    fn each_kind_meets_two_walls(
        #[case] name: &str,
        #[case] make: fn() -> Bee,
        #[case] rule: &str,
    ) {
        let mut scene = Stage::new(Rules::BASIC, &ants()).scene(name, rule, "wall | wall | .");
        scene.game.colony.add_bee(at(2), make());
        let (rule, film) = scene.film(4);
        snapshot!(rule, format!("bees_{name}"), film);
    }

    #[rstest]
    #[case::wasp("wasp", wasp, 'V')]
    #[case::dodger("dodger", dodger, 'D')]
    fn each_kind_has_its_name_and_symbol(
        #[case] name: &str,
        #[case] make: fn() -> Bee,
        #[case] symbol: char,
    ) {
        let rule = Rule::of(
            name,
            "The kind has the name and the symbol that its comment gives.",
        );
        let kind = make().kind;
        rule.equal((kind.name(), kind.symbol()), (name, symbol));
    }

    #[test]
    fn once_past_a_wall_a_dodger_is_an_ordinary_bee() {
        let rule = "A dodger (D) dodges only once. After that it flies where nothing blocks it, and stings what does.";
        let mut scene = Stage::new(Rules::BASIC, &ants()).scene("dodger", rule, "wall | . | wall");
        scene.game.colony.add_bee(at(2), dodger());
        scene.turns(&[
            "wall:4 | D2 | wall:4",
            "wall:4 D2 | . | wall:4",
            "wall:3 D2 | . | wall:4",
        ]);
    }

    #[rstest]
    fn the_swarm_uses_both_kinds(#[values("wasp", "dodger")] name: &str) {
        let rule = Rule::of(
            "swarm",
            "The swarm has a wasp and a dodger, and all its bees enter by turn 100.",
        );
        let hive = swarm();
        let mut bees = hive.waves().flat_map(|(_, bees)| bees);
        rule.given(format!("whether it has a {name}"))
            .equal(bees.any(|bee| bee.kind.name() == name), true);
        rule.given("the turn of its last wave")
            .within(hive.waves().last().map_or(0, |(turn, _)| turn.0), 0..=100);
    }

    #[rstest]
    #[case::wasp(
        "wasp",
        wasp,
        "A wasp stings for 2 each time that it is blocked, and flies when it is free."
    )]
    #[case::dodger(
        "dodger",
        dodger,
        "Each dodger flies the first time that it is blocked. After that it stings for 1 when it is blocked. It always flies when it is free."
    )]
    fn with_any_path_each_kind_keeps_to_its_rule(
        #[case] name: &str,
        #[case] make: fn() -> Bee,
        #[case] rule: &str,
    ) {
        let rule = Rule::of(name, rule);
        let mut record = Record::new(&rule);
        for mut case in cases(12, 1..=12) {
            let path: Vec<bool> = (0..case.size)
                .map(|_| case.dice.random_ratio(3, 5))
                .collect();
            let words: Vec<&str> = path
                .iter()
                .map(|&is_blocked| if is_blocked { "blocked" } else { "free" })
                .collect();
            record.case(format!("a new {name} that is {}", words.join(", ")), || {
                let mut kind = make().kind;
                let actions: Vec<_> = path
                    .iter()
                    .map(|&is_blocked| kind.decide(is_blocked))
                    .collect();
                format!("{actions:?}")
            });
        }
        snapshot!(rule, format!("bees_{name}_paths"), record);
    }
}
