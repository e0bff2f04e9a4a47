use ants::s10_bodyguard_ant::{BodyguardAnt, ants};
use ants::{AntKind, Context, Food, Move, Profile, Refusal, Rules, ThrowerAnt, maker};
use ants::{
    s02_harvester_ant::HarvesterAnt, s05_fire_ant::FireAnt, s07_scuba_thrower_ant::ScubaThrowerAnt,
    s08_ninja_ant::NinjaAnt,
};
use harness::snapshot;
use rstest::rstest;

use crate::boards::{Bees, Boards};
use crate::stand_ins::ant;
use crate::support::{Scene, Stage, at, check_profile, end_turn, figures, habits, stand_in};

/// Loses 1 armor with each action, which shows whose body it acts with.
#[derive(Default)]
struct Candle;

impl AntKind for Candle {
    fn profile(&self) -> Profile {
        stand_in("candle", 'I')
    }

    fn action(&mut self, context: &mut Context) {
        context.me.armor = context.me.armor.saturating_sub(1);
    }
}

fn stage() -> Stage {
    let rules = Rules::BASIC.with_water().with_ninjas().with_containers();
    let others = [
        maker::<ThrowerAnt>,
        maker::<HarvesterAnt>,
        maker::<FireAnt>,
        maker::<ScubaThrowerAnt>,
        maker::<NinjaAnt>,
        maker::<Candle>,
    ];
    Stage::new(rules, &[&ants()[..], &others].concat())
}

fn scene(function: &str, rule: &str, tunnel: &str) -> Scene {
    stage().scene(function, rule, tunnel)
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

    #[test]
    fn two_guards_cannot_share_a_place() {
        scene(
            "BodyguardAnt",
            "A bodyguard has no room for another container, even when it is empty.",
            "bodyguard",
        )
        .plays(
            Move::Deploy("bodyguard", at(0)),
            Err(Refusal::Occupied),
            "bodyguard:2",
        );
    }

    #[rstest]
    #[case::nobody(None)]
    #[case::a_watersafe_ant(Some("duck:1"))]
    #[case::an_ant_that_does_not_block(Some("ghost:3+"))]
    #[case::an_ant_that_must_stay(Some("rock:1"))]
    fn with_any_ant_inside_it_answers_for_itself(#[case] inner: Option<&str>) {
        let rule = "Whatever ant is inside it, a bodyguard keeps its profile, blocks, is not watersafe, and can be removed. A duck is watersafe, a ghost does not block, and a rock cannot be removed.";
        let mut scene = scene("BodyguardAnt", rule, "bodyguard");
        let outer = &mut scene.game.colony.place_mut(at(0)).ant;
        if let Some(inner) = inner
            && let Some(room) = outer.as_mut().and_then(|guard| guard.kind.container_mut())
        {
            // A refusal shows below, when the guard leaves nobody behind.
            let _ = room.put(ant(inner));
        }
        let rule = scene.before("the guard is asked about itself");
        let guard = scene.game.colony.place(at(0)).ant.as_ref();
        rule.text(
            guard.map_or(String::new(), |guard| {
                let profile = figures(guard.kind.profile());
                format!("{profile}; its habits: {}", habits(guard))
            }),
            "bodyguard (G): cost 5, armor 2, damage 0; its habits: blocks, not watersafe",
        );
        scene.plays(Move::Remove(at(0)), Ok(()), inner.unwrap_or("."));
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
        end_turn(&mut scene.game);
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

    #[test]
    fn with_any_board_the_inner_ant_acts_once_a_turn() {
        let rule = "The ant inside a bodyguard acts exactly once in each turn, from the guard's place, and with its own body. A candle loses 1 armor with each action.";
        let boards = Boards {
            stage: stage(),
            subjects: &[
                "bodyguard thrower B",
                "bodyguard candle",
                "ninja bodyguard B",
                "bodyguard harvester",
                "bodyguard thrower",
                "bodyguard fire B",
            ],
            others: &[
                ".",
                ".",
                ".",
                ".",
                "B",
                "B",
                "B",
                "bodyguard",
                "bodyguard thrower",
            ],
            bees: Bees::Still,
            turns: 3,
        };
        let (rule, record) = boards.record("BodyguardAnt::action", rule);
        snapshot!(rule, "bodyguard_boards", record);
    }
}
