use field::{BadProbability, Grass, Lifespan, Probability};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::checks::{bare, fresh, given_grass, grows_by_chance, whole_grass};
use crate::generated::{grasses, worlds};
use crate::support::{ALWAYS, NEVER, calm, dice, grass, grass_state, out_of_1000};

const GOOD_VALUES: [f64; 7] = [
    0.0,
    1.0,
    0.29,
    0.004,
    0.123456789,
    1e-20,
    1.0 - f64::EPSILON,
];
const BAD_VALUES: [f64; 9] = [
    -0.5,
    -1.0,
    1.5,
    50.0,
    -1e-20,
    1.0 + f64::EPSILON,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

mod probability {
    use super::*;

    #[test]
    fn a_probability_goes_from_0_to_1() {
        let rule = Rule::of(
            "Probability::new",
            "A value from 0 to 1, both included, is a probability. Any other, NaN too, is an error.",
        );
        let values = [0.0, 0.25, 1.0, -0.01, 1.01, f64::INFINITY, f64::NAN];
        let lines = values.map(|value| format!("{value}: {:?}", Probability::new(value)));
        snapshot!(rule, "creation_probabilities", lines.join("\n"));
    }

    #[test]
    fn a_grass_keeps_a_good_probability_only() {
        let rule = Rule::of(
            "Grass::set_probability",
            "A good value becomes the grass's own probability. A bad one is an error, and changes nothing.",
        );
        let mut grass = grass(false, 0);
        rule.given("setting 0.5")
            .equal(grass.set_probability(0.5), Ok(()));
        rule.given("then setting 2")
            .equal(grass.set_probability(2.0), Err(BadProbability(2.0)));
        rule.given("its probability after setting 0.5, then 2")
            .equal(grass.probability, Some(Probability::percent(50)));
    }

    #[test]
    fn with_any_value_nothing_is_rounded() {
        let rule = Rule::of(
            "Probability::new",
            "A value from 0 to 1 is kept exactly. Any other is in the error, however close it is.",
        );
        for (values, start) in [
            (&GOOD_VALUES[..], "Ok(Probability"),
            (&BAD_VALUES[..], "Err(BadProbability"),
        ] {
            for &value in values {
                rule.given(format!("{value:?}")).text(
                    format!("{:?}", Probability::new(value)),
                    format!("{start}({value:?}))"),
                );
            }
        }
    }

    #[test]
    fn with_any_value_only_the_probability_is_set() {
        let rule = Rule::of(
            "Grass::set_probability",
            "A value from 0 to 1 replaces the grass's own probability, and the rest stays. Any other is an error, and changes nothing.",
        );
        for (active, probability) in [
            (false, None),
            (true, None),
            (true, Some(Probability::percent(70))),
        ] {
            let before = Grass {
                probability,
                ..grass(active, 7)
            };
            let check = |value: f64, expected: String| {
                let rule = rule.given(format!("setting {value:?} on {}", given_grass(&before)));
                let mut grass = before.clone();
                let result = grass.set_probability(value);
                rule.text(format!("{result:?}; {}", whole_grass(&grass)), expected);
            };
            for value in GOOD_VALUES {
                check(
                    value,
                    format!(
                        "Ok(()); {}, with its own probability of {value}",
                        grass_state(&before)
                    ),
                );
            }
            for value in BAD_VALUES {
                check(
                    value,
                    format!("Err(BadProbability({value:?})); {}", whole_grass(&before)),
                );
            }
        }
    }
}

mod activation {
    use super::*;

    #[rstest]
    fn active_grass_gets_the_lifespan_of_the_moment(
        #[values(Lifespan::Steps(3), Lifespan::Steps(9), Lifespan::Endless)] lifespan: Lifespan,
    ) {
        let rule = Rule::of(
            "Grass::activate",
            "Activating makes grass active, with the lifespan that the parameters have now.",
        );
        let mut parameters = calm();
        parameters.grass.lifespan = lifespan;
        let mut grass = grass(false, 1);
        grass.activate(&parameters);
        rule.text(grass_state(&grass), format!("active, lifespan {lifespan}"));
    }

    #[test]
    fn grass_that_is_active_already_is_renewed() {
        let rule = Rule::of(
            "Grass::activate",
            "Activating gives grass a full lifespan, even if it was active.",
        )
        .given("active grass with 1 step left, and a full lifespan of 3");
        let mut grass = grass(true, 1);
        grass.activate(&calm());
        rule.text(grass_state(&grass), "active, lifespan 3");
    }

    #[rstest]
    #[case::the_parameters_say_never(None, NEVER, "inactive")]
    #[case::the_parameters_say_always(None, ALWAYS, "active, lifespan 3")]
    #[case::its_own_says_never(Some(NEVER), ALWAYS, "inactive")]
    #[case::its_own_says_always(Some(ALWAYS), NEVER, "active, lifespan 3")]
    fn its_own_probability_comes_first(
        #[case] own: Option<Probability>,
        #[case] general: Probability,
        #[case] expected: &str,
    ) {
        let rule = Rule::of("Grass::maybe_activate", "Grass grows with its own probability if it has one, and otherwise with that of the parameters.")
            .given(format!("its own is {own:?}, and that of the parameters {general:?}"));
        let mut parameters = calm();
        parameters.grass.probability = general;
        let mut grass = Grass {
            probability: own,
            ..grass(false, 0)
        };
        grass.maybe_activate(&parameters, &mut dice());
        rule.text(grass_state(&grass), expected);
    }

    #[test]
    fn a_failed_draw_changes_nothing() {
        let rule = Rule::of("Grass::maybe_activate", "A failed draw changes nothing.")
            .given("active grass, and a probability of 0");
        let mut grass = grass(true, 2);
        grass.maybe_activate(&calm(), &mut dice());
        rule.text(grass_state(&grass), "active, lifespan 2");
    }

    #[test]
    fn with_any_grass_activating_gives_a_full_lifespan() {
        let rule = Rule::of(
            "Grass::activate",
            "Activated grass has exactly the lifespan that the parameters give, whatever it had left. It keeps its own probability.",
        );
        for (world, own) in worlds(6)
            .into_iter()
            .zip([None, Some(NEVER)].into_iter().cycle())
        {
            let full = world.all.grass.lifespan;
            for mut grass in grasses(own) {
                let rule = rule.given(format!(
                    "{}; the full lifespan is {full}",
                    given_grass(&grass)
                ));
                grass.activate(&world.all);
                rule.text(whole_grass(&grass), fresh(full, own));
            }
        }
    }

    #[test]
    fn with_any_grass_the_draw_decides() {
        let rule = Rule::of(
            "Grass::maybe_activate",
            "A lucky draw activates the grass, even if it was active. A failed one changes nothing. The grass's own probability never changes.",
        );
        let draws = [
            (None, ALWAYS, true),
            (None, NEVER, false),
            (Some(ALWAYS), NEVER, true),
            (Some(NEVER), ALWAYS, false),
            (None, ALWAYS, true),
        ];
        for (mut world, (own, general, is_lucky)) in worlds(5).into_iter().zip(draws) {
            world.all.grass.probability = general;
            let full = world.all.grass.lifespan;
            for mut grass in grasses(own) {
                let rule = rule.given(format!(
                    "{}; the parameters have a probability of {} and a lifespan of {full}",
                    given_grass(&grass),
                    general.value()
                ));
                let expected = if is_lucky {
                    fresh(full, own)
                } else {
                    whole_grass(&grass)
                };
                grass.maybe_activate(&world.all, &mut dice());
                rule.text(whole_grass(&grass), expected);
            }
        }
    }

    #[test]
    fn with_any_probability_there_is_one_draw() {
        let rule = Rule::of(
            "Grass::maybe_activate",
            "Grass has one chance to grow: with its own probability if it has one, and otherwise with that of the parameters.",
        );
        grows_by_chance(&rule, |probability, all, dice| {
            let mut grass = Grass {
                probability,
                ..grass(false, 0)
            };
            grass.maybe_activate(all, dice);
            grass.active
        });
    }
}

mod constructors {
    use super::*;

    #[rstest]
    #[case::active(true, None, "active, lifespan 3")]
    #[case::inactive(false, Some(ALWAYS), "inactive")]
    fn new_grass_is_as_asked(
        #[case] active: bool,
        #[case] own: Option<Probability>,
        #[case] expected: &str,
    ) {
        let rule = Rule::of(
            "Grass::new",
            "New grass is activated only if asked, and keeps the probability as it is given.",
        )
        .given(format!("active is {active}, and the probability {own:?}"));
        let grass = Grass::new(active, own, &calm());
        rule.text(grass_state(&grass), expected);
        rule.equal(grass.probability, own);
    }

    #[rstest]
    #[case::by_the_parameters(None, 230..=370)]
    #[case::by_its_own(Some(Probability::percent(80)), 730..=870)]
    fn random_grass_has_one_chance(
        #[case] own: Option<Probability>,
        #[case] range: std::ops::RangeInclusive<usize>,
    ) {
        let rule = Rule::of(
            "Grass::random",
            "Random grass keeps the probability as it is given, and has one chance to be activated.",
        );
        let mut parameters = calm();
        parameters.grass.probability = Probability::percent(30);
        rule.equal(
            Grass::random(own, &parameters, &mut dice()).probability,
            own,
        );
        let grown = out_of_1000(|dice| {
            grass_state(&Grass::random(own, &parameters, dice)) == "active, lifespan 3"
        });
        rule.given(format!("how many of 1000 are active with a full lifespan, with {own:?} of their own and 0.3 in the parameters"))
            .within(grown, range);
    }

    #[test]
    fn with_any_parameters_new_grass_is_as_asked() {
        let rule = Rule::of(
            "Grass::new",
            "New grass is active only if asked, and then has the lifespan of the parameters. It keeps the probability as it is given.",
        );
        for world in worlds(5) {
            let full = world.all.grass.lifespan;
            for own in [
                None,
                Some(NEVER),
                Some(ALWAYS),
                Some(world.all.grass.probability),
            ] {
                for (active, expected) in [(true, fresh(full, own)), (false, bare(own))] {
                    rule.given(format!(
                        "active is {active}, the probability {own:?}, and the full lifespan {full}"
                    ))
                    .text(whole_grass(&Grass::new(active, own, &world.all)), expected);
                }
            }
        }
    }

    #[test]
    fn with_any_parameters_random_grass_keeps_its_probability() {
        let rule = Rule::of(
            "Grass::random",
            "Random grass keeps the probability as it is given. If it is active, it has the lifespan of the parameters.",
        );
        for mut world in worlds(5) {
            let full = world.all.grass.lifespan;
            for (own, general, expected) in [
                (None, ALWAYS, fresh(full, None)),
                (Some(ALWAYS), NEVER, fresh(full, Some(ALWAYS))),
                (None, NEVER, bare(None)),
                (Some(NEVER), ALWAYS, bare(Some(NEVER))),
            ] {
                world.all.grass.probability = general;
                rule.given(format!("the probability {own:?}; the parameters have a probability of {} and a lifespan of {full}", general.value()))
                    .text(whole_grass(&Grass::random(own, &world.all, &mut dice())), expected);
            }
        }
    }

    #[test]
    fn with_any_probability_random_grass_has_one_chance() {
        let rule = Rule::of(
            "Grass::random",
            "Random grass has one chance to be active: with the probability that is given, or else with that of the parameters.",
        );
        grows_by_chance(&rule, |own, all, dice| Grass::random(own, all, dice).active);
    }
}
