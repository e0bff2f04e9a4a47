use field::{Grass, Lifespan, Probability};
use harness::{Rule, snapshot};
use rstest::rstest;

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
}
