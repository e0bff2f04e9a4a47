use ants::s10_bodyguard_ant::{BodyguardAnt, ants};
use ants::{Food, Move, Refusal, Rules, ThrowerAnt, maker};
use ants::{
    s02_harvester_ant::HarvesterAnt, s05_fire_ant::FireAnt, s07_scuba_thrower_ant::ScubaThrowerAnt,
    s08_ninja_ant::NinjaAnt,
};
use harness::snapshot;
use rstest::rstest;

use crate::support::{Scene, Stage, at, check_profile};

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    let rules = Rules::BASIC.with_water().with_ninjas().with_containers();
    let others = [
        maker::<ThrowerAnt>,
        maker::<HarvesterAnt>,
        maker::<FireAnt>,
        maker::<ScubaThrowerAnt>,
        maker::<NinjaAnt>,
    ];
    Stage::new(rules, &[&ants()[..], &others].concat()).scene(function, rule, tunnel)
}

mod guarding {
    use super::*;

    #[test]
    fn a_bodyguard_has_its_figures() {
        check_profile(
            "BodyguardAnt::profile",
            maker::<BodyguardAnt>,
            "bodyguard (G): cost 5, armor 2, damage 0",
        );
    }

    #[rstest]
    #[case::the_guard_first("bodyguard", "post")]
    #[case::the_guard_last("post", "bodyguard")]
    fn it_shares_a_place_with_one_ant(#[case] first: &str, #[case] second: &'static str) {
        let both = "bodyguard:2(post:1)";
        scene(
            "BodyguardAnt",
            "A bodyguard shows its room through both `container` and `container_mut`, and so shares its place with one ant. A post is a plain ant.",
            first,
        )
        .plays(Move::Deploy(second, at(0)), Ok(()), both)
        .plays(Move::Deploy("post", at(0)), Err(Refusal::Occupied), both)
        .plays(
            Move::Deploy("bodyguard", at(0)),
            Err(Refusal::Occupied),
            both,
        )
        .plays(Move::Remove(at(0)), Ok(()), "post:1");
    }

    #[test]
    fn it_is_not_watersafe() {
        scene(
            "BodyguardAnt",
            "A bodyguard cannot stand in water, even around an ant that can.",
            "~ scuba",
        )
        .plays(
            Move::Deploy("bodyguard", at(0)),
            Err(Refusal::Water),
            "~ scuba:1",
        );
    }

    #[test]
    fn it_takes_the_stings() {
        let rule = "The bodyguard takes the stings. When it dies, the inner ant stays, and takes the next.";
        let (rule, film) = scene("BodyguardAnt", rule, ". | bodyguard fire B5").film(4);
        snapshot!(rule, "bodyguard_stings", film);
    }
}

mod acting {
    use super::*;

    const ONCE: &str = "The ant inside a bodyguard acts exactly once in a turn, with its own body: its damage is not the guard's.";

    #[rstest]
    #[case::a_thrower("bodyguard thrower | . | B5", "bodyguard:2(thrower:1) | B4 | .")]
    #[case::with_its_own_damage("bodyguard thrower+ | . | B5", "bodyguard:2(thrower:1+) | B3 | .")]
    #[case::nobody("bodyguard | . | B5", "bodyguard:2 | B5 | .")]
    fn the_inner_ant_acts_once(#[case] before: &str, #[case] after: &str) {
        scene("BodyguardAnt::action", ONCE, before).turns(&[after]);
    }

    #[test]
    fn a_guarded_harvester_brings_one_food() {
        let mut scene = scene("BodyguardAnt::action", ONCE, "bodyguard harvester");
        let rule = scene.before("one turn is played, from no food");
        scene.game.end_turn();
        rule.equal(scene.game.colony.food(), Food(1));
    }

    #[test]
    fn with_a_ninja_inside_the_guard_holds_the_bees_that_it_cuts() {
        scene(
            "BodyguardAnt",
            "A bodyguard blocks even around a ninja, which acts from inside it.",
            ". | bodyguard ninja B5",
        )
        .turns(&[
            ". | bodyguard:1(ninja:1) B4",
            ". | ninja:1 B3",
            "B2 | ninja:1",
        ]);
    }
}
