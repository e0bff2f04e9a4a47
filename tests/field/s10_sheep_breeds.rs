use field::s10_sheep_breeds::species;
use field::{AnimalParameters, Level, Parameters, Species};
use harness::{Rule, cases, snapshot};
use rstest::rstest;

use crate::checks::{has_chance, has_figures, heads_for_food};
use crate::generated::two_cells;
use crate::support::{animal, at, film, listed, meadow, out_of_1000};

fn unusual() -> Parameters {
    let mut all = Parameters::BALANCED;
    (all.sheep.speed, all.sheep.gain) = (3, 7);
    all
}

fn check(breed: &dyn Species, name: &str, letter: char) {
    let rule = Rule::of(
        "species",
        "The list has `fast sheep` (F), then `slow sheep` (L), both at the level of sheep.",
    );
    let look = breed.look();
    rule.equal(
        (look.name, look.letter.to_ascii_uppercase(), breed.level()),
        (name, letter, Level::SHEEP),
    );
}

mod fast {
    use super::*;

    fn figures(all: &Parameters) -> AnimalParameters {
        AnimalParameters {
            speed: all.sheep.speed * 2,
            ..all.sheep
        }
    }

    #[rstest]
    fn it_has_twice_the_speed(#[values(Parameters::CLASSIC, unusual())] all: Parameters) {
        let [fast, _] = listed(species);
        check(fast, "fast sheep", 'F');
        let rule = Rule::of(
            "species",
            "A fast sheep has the parameters of sheep, with twice the speed.",
        );
        let expected = figures(&all);
        rule.text(
            format!("{:#?}", fast.parameters(&all)),
            format!("{expected:#?}"),
        );
    }

    #[test]
    fn it_runs_to_the_grass() {
        let [fast, _] = listed(species);
        let rule = Rule::of(
            "species",
            "A fast sheep takes two paces for each of a sheep's.",
        );
        let mut field = meadow(".....\"");
        field.add(at(0, 0), animal(fast, 5));
        snapshot!(rule, "breeds_fast", film(&mut field, 3));
    }

    #[test]
    fn with_any_field_it_heads_for_the_grass() {
        let [fast, _] = listed(species);
        let rule = Rule::of(
            "species",
            "Like a sheep, a fast sheep always heads for the nearest food, and does not move if there is none.",
        );
        heads_for_food(&rule, fast);
    }

    #[test]
    fn with_any_parameters_only_the_speed_differs() {
        let [fast, _] = listed(species);
        let rule = Rule::of(
            "species",
            "Whatever the parameters of sheep are, a fast sheep has them, with twice the speed.",
        );
        has_figures(&rule, fast, figures);
    }
}

mod slow {
    use super::*;

    fn figures(all: &Parameters) -> AnimalParameters {
        AnimalParameters {
            gain: all.sheep.gain * 2,
            ..all.sheep
        }
    }

    #[rstest]
    fn it_gains_twice_as_much(#[values(Parameters::CLASSIC, unusual())] all: Parameters) {
        let [_, slow] = listed(species);
        check(slow, "slow sheep", 'L');
        let rule = Rule::of(
            "species",
            "A slow sheep has the parameters of sheep, with twice the gain.",
        );
        let expected = figures(&all);
        rule.text(
            format!("{:#?}", slow.parameters(&all)),
            format!("{expected:#?}"),
        );
    }

    #[test]
    fn it_sets_out_one_time_in_two() {
        let [_, slow] = listed(species);
        let rule = Rule::of(
            "species",
            "One time in two, a slow sheep's target is the nearest food. Otherwise it does not move.",
        );
        let (from, food) = (at(0, 0), Some(at(4, 2)));
        // Heading for where it stands is staying put too.
        let chosen = |food, dice: &mut _| {
            slow.choose_target(from, food, dice)
                .filter(|&to| to != from)
        };
        for target in [food, None] {
            let times = out_of_1000(|dice| chosen(food, dice) == target);
            rule.given(format!("how often in 1000 steps it chooses {target:?}"))
                .within(times, 420..=580);
        }
        let rule = Rule::of(
            "species",
            "With no food anywhere, a slow sheep does not move.",
        )
        .given("how often in 1000 steps it sets out");
        rule.equal(out_of_1000(|dice| chosen(None, dice).is_some()), 0);
    }

    #[test]
    fn with_any_field_it_sets_out_one_time_in_two() {
        let [_, slow] = listed(species);
        let rule = Rule::of(
            "species",
            "Near or far from its food, a slow sheep heads for it one time in two. Otherwise it does not move.",
        );
        let mut journeys = vec![(at(3, 1), at(3, 2))];
        journeys.extend(cases(4, 4..=200).map(|mut case| two_cells(&mut case)));
        for (from, food) in journeys.into_iter().filter(|(from, food)| from != food) {
            let what = format!("times it heads from {from} for the food at {food}");
            has_chance(&rule, &what, 50, &mut |dice| {
                let target = slow.choose_target(from, Some(food), dice).unwrap_or(from);
                if target != from && target != food {
                    rule.given(format!("where it heads from {from}, with food at {food}"))
                        .text(target, format!("{food}, or nowhere"));
                }
                target == food
            });
        }
    }

    #[test]
    fn with_any_food_each_step_is_a_new_draw() {
        let [_, slow] = listed(species);
        let rule = Rule::of(
            "species",
            "Chance decides again in each step: a slow sheep does not rest and walk in turn.",
        );
        let food = Some(at(1, 6));
        has_chance(
            &rule,
            "times it does the same in two steps in a row",
            50,
            &mut |dice| {
                let [first, second] =
                    [(); 2].map(|()| slow.choose_target(at(5, 2), food, dice) == food);
                first == second
            },
        );
    }

    #[test]
    fn with_any_parameters_only_the_gain_differs() {
        let [_, slow] = listed(species);
        let rule = Rule::of(
            "species",
            "Whatever the parameters of sheep are, a slow sheep has them, with twice the gain.",
        );
        has_figures(&rule, slow, figures);
    }

    #[test]
    fn with_no_food_it_stays_where_it_is() {
        let [_, slow] = listed(species);
        let rule = Rule::of(
            "species",
            "With no food anywhere, a slow sheep does not move, wherever it is.",
        );
        for mut case in cases(30, 1..=60) {
            let (from, _) = two_cells(&mut case);
            rule.given(format!("where it heads from {from}")).text(
                slow.choose_target(from, None, &mut case.dice)
                    .unwrap_or(from),
                from,
            );
        }
    }
}
