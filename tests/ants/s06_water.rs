use ants::s06_water::{Insect, flood, ground};
use ants::{
    AntKind, AntMaker, Bee, Context, HoneyBee, Move, Profile, Refusal, Rules, Terrain, maker,
};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{Post, Scene, Stage, at, drawn, stand_in};

mod layout {
    use super::*;

    #[rstest]
    #[case::none(0, ". | . | . | . | . | . | . | .")]
    #[case::everywhere(1, "~ | ~ | ~ | ~ | ~ | ~ | ~ | ~")]
    #[case::one_in_two(2, ". | ~ | . | ~ | . | ~ | . | ~")]
    #[case::one_in_three(3, ". | ~ | . | . | ~ | . | . | ~")]
    #[case::longer_than_the_tunnel(20, ". | ~ | . | . | . | . | . | .")]
    #[case::a_short_tunnel(3, ". | ~ | .")]
    #[case::a_long_tunnel(9, ". | ~ | . | . | . | . | . | . | . | . | ~")]
    fn every_tunnel_has_the_same_moats(#[case] moat: usize, #[case] tunnel: &str) {
        let rule = "One place in `moat` is water, from place 1, in every tunnel. A moat of 1 floods all, and of 0 none.";
        let dry = tunnel.replace('~', ".");
        let mut scene =
            Stage::new(Rules::BASIC, &[]).scene("flood", rule, &format!("{dry} / {dry}"));
        let rule = scene.before(&format!("`flood` with a moat of {moat}"));
        flood(&mut scene.game.colony, moat);
        rule.text(drawn(&scene.game.colony), format!("{tunnel}\n{tunnel}"));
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
            admits: ants::s06_water::admits,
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
