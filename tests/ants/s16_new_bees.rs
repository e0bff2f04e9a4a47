use ants::s03_wall_ant::ants;
use ants::s16_new_bees::{dodger, swarm, wasp};
use ants::{Bee, Rules};
use harness::{Rule, snapshot};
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
}
