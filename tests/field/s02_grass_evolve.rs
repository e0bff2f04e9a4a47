use field::{Dice, Grass, Lifespan, Parameters, Probability};
use harness::{Record, Rule, snapshot};
use rstest::rstest;

use crate::checks::{given_grass, grows_by_chance, whole_grass};
use crate::generated::{grasses, worlds};
use crate::support::{ALWAYS, NEVER, calm, dice, grass, grass_state, out_of_1000};

fn story(mut grass: Grass, growth: Probability, steps: usize) -> String {
    let (mut parameters, mut dice) = (calm(), dice());
    parameters.grass.probability = growth;
    let after = |step| {
        grass.evolve(&parameters, &mut dice);
        format!("after step {step}: {}\n", grass_state(&grass))
    };
    (1..=steps).map(after).collect()
}

/// One step of each kind of grass, for each pair of its own probability and that of the parameters.
fn one_step(rule: &Rule, chances: [(Option<Probability>, Probability); 2]) -> Record {
    let mut record = Record::new(rule);
    let mut worlds = worlds(26).into_iter();
    for (probability, general) in chances {
        let mut grasses = grasses(probability);
        grasses.push(Grass {
            probability,
            ..grass(true, 0)
        });
        for (mut grass, mut world) in grasses.into_iter().zip(&mut worlds) {
            world.all.grass.probability = general;
            let given = format!(
                "{}; the parameters have a probability of {} and a lifespan of {}",
                given_grass(&grass),
                general.value(),
                world.all.grass.lifespan
            );
            record.case(given, || {
                grass.evolve(&world.all, &mut dice());
                whole_grass(&grass)
            });
        }
    }
    record
}

mod withering {
    use super::*;

    #[test]
    fn grass_lasts_as_long_as_its_lifespan() {
        let rule = Rule::of(
            "Grass::evolve",
            "Active grass ages by one each step, and is inactive once its lifespan is over.",
        )
        .given("a lifespan of 3, and no chance to grow back");
        snapshot!(rule, "evolve_withers", story(grass(true, 3), NEVER, 4));
    }

    #[rstest]
    #[case::endless(Grass { lifespan: Lifespan::Endless, ..grass(true, 0) }, "active, lifespan endless")]
    #[case::eaten_early(grass(false, 3), "inactive")]
    fn other_grass_stays_as_it_is(#[case] grass: Grass, #[case] expected: &str) {
        let rule = Rule::of(
            "Grass::evolve",
            "Endless grass never withers, and inactive grass returns only by chance.",
        )
        .given(format!("{grass:?}, and no chance to grow"));
        rule.text(
            story(grass, NEVER, 1),
            format!("after step 1: {expected}\n"),
        );
    }

    #[test]
    fn with_any_grass_a_step_takes_one_off() {
        let rule = Rule::of(
            "Grass::evolve",
            "Active grass ages by one, and is inactive once its lifespan is over. It keeps its own probability.",
        );
        snapshot!(
            rule,
            "evolve_any_withering",
            one_step(&rule, [(None, NEVER), (Some(NEVER), NEVER)])
        );
    }
}

mod regrowth {
    use super::*;

    #[test]
    fn inactive_grass_may_grow_at_once() {
        let rule = Rule::of("Grass::evolve", "After ageing, inactive grass has its chance to grow, even if it has just withered. Active grass does not.")
            .given("inactive grass that is certain to grow, with a lifespan of 3");
        snapshot!(rule, "evolve_regrows", story(grass(false, 0), ALWAYS, 5));
    }

    #[test]
    fn it_has_one_chance_in_a_step() {
        let rule = Rule::of("Grass::evolve", "Inactive grass has one chance to grow in a step, with its own probability if it has one.")
            .given("how many of 1000 grow, with their own probability of 0.3");
        let grown = out_of_1000(|dice| {
            let mut grass = Grass {
                probability: Some(Probability::percent(30)),
                ..grass(false, 0)
            };
            grass.evolve(&calm(), dice);
            grass.active
        });
        rule.within(grown, 230..=370);
    }

    #[test]
    fn with_any_grass_only_the_inactive_grows() {
        let rule = Rule::of(
            "Grass::evolve",
            "Grass that is inactive after ageing may grow, whatever lifespan it had left. It then has the full lifespan of the parameters, and keeps its own probability.",
        );
        snapshot!(
            rule,
            "evolve_any_regrowth",
            one_step(&rule, [(None, ALWAYS), (Some(ALWAYS), NEVER)])
        );
    }

    fn is_active_after_a_step(mut grass: Grass, all: &Parameters, dice: &mut Dice) -> bool {
        grass.evolve(all, dice);
        grass.active
    }

    #[test]
    fn with_any_probability_bare_ground_has_one_chance() {
        let rule = Rule::of(
            "Grass::evolve",
            "Inactive grass has one chance to grow in a step: with its own probability, or else with that of the parameters.",
        );
        grows_by_chance(&rule, |probability, all, dice| {
            is_active_after_a_step(
                Grass {
                    probability,
                    ..grass(false, 0)
                },
                all,
                dice,
            )
        });
    }

    #[test]
    fn with_any_probability_withered_grass_has_one_chance() {
        let rule = Rule::of(
            "Grass::evolve",
            "Grass that has just withered has one chance to grow in that step: with its own probability, or else with that of the parameters.",
        );
        grows_by_chance(&rule, |probability, all, dice| {
            is_active_after_a_step(
                Grass {
                    probability,
                    ..grass(true, 1)
                },
                all,
                dice,
            )
        });
    }
}
