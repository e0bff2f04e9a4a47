use field::{BadProbability, Grass, Lifespan, Probability};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{ALWAYS, NEVER, calm, dice, grass, grass_state, out_of_1000};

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
}
