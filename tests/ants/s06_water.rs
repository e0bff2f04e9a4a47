use ants::s06_water::{Insect, admits, flood, ground};
use ants::{
    AntKind, AntMaker, Bee, Colony, Context, Dice, HoneyBee, Layout, Move, Profile, Refusal, Rules,
    Terrain, maker,
};
use harness::{Record, Rule, cases, snapshot};
use rand::{RngExt, SeedableRng};
use rstest::rstest;

use crate::stand_ins::{ant, place};
use crate::support::{Post, Scene, Stage, at, drawn, stand_in};

mod layout {
    use super::*;

    const RULE: &str = "One place in `moat` is water, from place 1, in every tunnel. A moat of 1 floods all, and of 0 none.";

    #[rstest]
    #[case::none(0, ". | . | . | . | . | . | . | .")]
    #[case::everywhere(1, "~ | ~ | ~ | ~ | ~ | ~ | ~ | ~")]
    #[case::one_in_two(2, ". | ~ | . | ~ | . | ~ | . | ~")]
    #[case::one_in_three(3, ". | ~ | . | . | ~ | . | . | ~")]
    #[case::longer_than_the_tunnel(20, ". | ~ | . | . | . | . | . | .")]
    #[case::a_short_tunnel(3, ". | ~ | .")]
    #[case::a_long_tunnel(9, ". | ~ | . | . | . | . | . | . | . | . | ~")]
    fn every_tunnel_has_the_same_moats(#[case] moat: usize, #[case] tunnel: &str) {
        let dry = tunnel.replace('~', ".");
        let mut scene =
            Stage::new(Rules::BASIC, &[]).scene("flood", RULE, &format!("{dry} / {dry}"));
        let rule = scene.before(&format!("`flood` with a moat of {moat}"));
        flood(&mut scene.game.colony, moat);
        rule.text(drawn(&scene.game.colony), format!("{tunnel}\n{tunnel}"));
    }

    #[test]
    fn with_any_shape_the_moats_start_at_place_1() {
        let rule = Rule::of("flood", RULE);
        let mut record = Record::new(&rule);
        let moats = [1, 2, 0, 3, 4, 5, 7].into_iter().cycle();
        for (mut case, moat) in cases(28, 1..=19).zip(moats) {
            let (tunnels, length) = (case.dice.random_range(1..=case.size.min(5)), case.size);
            let layout = Layout {
                tunnels,
                length,
                moat,
                ..Layout::default()
            };
            record.case(
                format!("tunnels: {tunnels}, length: {length}, moat: {moat}"),
                || {
                    drawn(&Colony::new(
                        layout,
                        Rules::BASIC.with_water(),
                        Dice::seed_from_u64(0),
                    ))
                },
            );
        }
        snapshot!(rule, "water_layouts", record);
    }
}

mod watersafe {
    use super::*;

    #[derive(Default)]
    struct Duck;

    impl AntKind for Duck {
        fn profile(&self) -> Profile {
            stand_in("duck", 'D')
        }

        fn action(&mut self, _context: &mut Context) {}

        fn is_watersafe(&self) -> bool {
            true
        }
    }

    fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
        let rules = Rules {
            admits,
            ..Rules::BASIC
        };
        Stage::new(rules, &[maker::<Duck>]).scene(function, rule, tunnel)
    }

    #[rstest]
    #[case::a_duck(maker::<Duck>, true)]
    #[case::a_post(maker::<Post>, false)]
    fn an_ant_answers_as_its_kind_does(#[case] make: AntMaker, #[case] expected: bool) {
        let rule = Rule::of("Ant::is_watersafe", "An ant is watersafe if its kind is.")
            .given(format!("an ant whose kind answers {expected}"));
        rule.equal(Insect::is_watersafe(&make()), expected);
    }

    #[test]
    fn water_admits_only_watersafe_ants() {
        scene("admits", "Dry places admit every ant, and water only the watersafe. A duck is watersafe; a post is not.", ". | ~ | .")
            .plays(Move::Deploy("post", at(1)), Err(Refusal::Water), ". | ~ | .")
            .plays(Move::Deploy("post", at(0)), Ok(()), "post:1 | ~ | .")
            .plays(Move::Deploy("duck", at(1)), Ok(()), "post:1 | ~ duck:1 | .")
            .plays(Move::Deploy("duck", at(2)), Ok(()), "post:1 | ~ duck:1 | duck:1");
    }

    #[test]
    fn bees_fly_over_it() {
        Rule::of(
            "Bee::is_watersafe",
            "Bees fly over water, so they are watersafe.",
        )
        .equal(Insect::is_watersafe(&Bee::new(HoneyBee, 3)), true);
        scene(
            "admits",
            "Dry places admit every insect, and water the watersafe, such as bees.",
            ". | ~ | B3",
        )
        .turns(&[". | ~ B3 | .", "B3 | ~ | ."]);
    }

    #[test]
    fn with_an_ant_inside_only_its_own_kind_counts() {
        let rule = Rule::of(
            "Ant::is_watersafe",
            "An ant is watersafe if its kind is. An ant inside it, shown in brackets, changes nothing. Ducks and rafts are watersafe; the others are not.",
        );
        for (text, expected) in [
            ("ghost:3+", false),
            ("duck:3+", true),
            ("crate:1(duck:1)", false),
            ("raft:1(post:1)", true),
        ] {
            rule.given(text)
                .equal(Insect::is_watersafe(&ant(text)), expected);
        }
    }

    #[test]
    fn with_any_place_only_the_terrain_counts() {
        let rule = Rule::of(
            "admits",
            "Dry places admit every insect, and water only the watersafe, whoever is there already. Ducks and bees are watersafe; a post is not.",
        );
        let (post, duck, bee) = (ant("post:1"), ant("duck:1"), Bee::new(HoneyBee, 1));
        let insects: [&dyn Insect; 3] = [&post, &duck, &bee];
        for there in [".", "B3", "duck:1", "raft:1", "raft:2(post:1) B3 B1"] {
            for (text, expected) in [
                (there.to_string(), [true; 3]),
                (format!("~ {there}"), [false, true, true]),
            ] {
                rule.given(format!(
                    "the place {text}, and the answers for a post, a duck and a bee"
                ))
                .equal(
                    insects.map(|insect| admits(&place(&text), insect)),
                    expected,
                );
            }
        }
    }
}

mod drawing {
    use super::*;

    #[test]
    fn water_looks_unlike_earth() {
        let rule = Rule::of(
            "ground",
            "A dry floor is a brown `_`, and water a blue `~`.",
        );
        let line = |terrain| format!("{terrain:?}: {:?}", ground(terrain));
        snapshot!(
            rule,
            "water_ground",
            [Terrain::Dry, Terrain::Water].map(line).join("\n")
        );
    }
}
