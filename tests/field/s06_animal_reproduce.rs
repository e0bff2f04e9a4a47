use field::{Animal, AnimalParameters, Lifespan, Probability, Species};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::checks::{PERCENTS, has_chance, whole_animal};
use crate::generated::worlds;
use crate::support::{ALWAYS, SHEEP, WOLF, animal, animal_state, calm, dice, out_of_1000};

mod newborn {
    use super::*;

    #[rstest]
    #[case::of_a_tired_sheep(SHEEP, 3, "sheep, lifespan 5")]
    #[case::of_a_fat_wolf(WOLF, 40, "wolf, lifespan 10")]
    fn a_newborn_starts_afresh(
        #[case] species: &'static dyn Species,
        #[case] steps: u32,
        #[case] expected: &str,
    ) {
        let parent = animal(species, steps);
        let rule = Rule::of(
            "Animal::newborn",
            "A newborn has its parent's species, and that species' full lifespan.",
        )
        .given(format!("the parent is a {}", animal_state(&parent)));
        rule.text(animal_state(&parent.newborn(&calm())), expected);
    }

    #[test]
    fn with_any_parent_it_starts_afresh() {
        let rule = Rule::of(
            "Animal::newborn",
            "Whatever the state of its parent, a newborn is alive, with the lifespan that its species gives for these parameters.",
        );
        for world in worlds(6) {
            let (species, full) = (world.species, world.figures.lifespan);
            for parent in world.animals() {
                rule.given(format!(
                    "the parent is {}, whose species has a lifespan of {full}",
                    whole_animal(&parent)
                ))
                .text(
                    animal_state(&parent.newborn(&world.all)),
                    format!("{species:?}, lifespan {full}"),
                );
            }
        }
    }
}

mod reproduction {
    use super::*;

    #[test]
    fn the_weak_and_the_dead_have_no_young() {
        let rule = Rule::of(
            "Animal::reproduce",
            "An animal has a young with the probability of its species, unless it is weak or dead.",
        )
        .given("a probability of 1 for sheep and 0 for wolves, and a weak level of 2");
        let mut parameters = calm();
        parameters.sheep.reproduction = ALWAYS;
        let parents = [
            animal(SHEEP, 3),
            animal(SHEEP, 2),
            Animal {
                dead: true,
                ..animal(SHEEP, 9)
            },
            animal(WOLF, 9),
        ];
        let outcome = |parent: Animal| {
            let young = parent.reproduce(&parameters, &mut dice());
            format!(
                "{}: {:?}",
                animal_state(&parent),
                young.as_ref().map(animal_state)
            )
        };
        snapshot!(rule, "reproduce_who", parents.map(outcome).join("\n"));
    }

    #[test]
    fn the_offspring_is_a_newborn() {
        let rule = Rule::of(
            "Animal::reproduce",
            "The young is a newborn: it has the full lifespan of its species, not its parent's.",
        )
        .given("a wolf with a lifespan of 40, and a probability of 1 for every species");
        let mut parameters = calm();
        parameters.sheep.reproduction = ALWAYS;
        parameters.wolf.reproduction = ALWAYS;
        let young = animal(WOLF, 40).reproduce(&parameters, &mut dice());
        rule.equal(
            young.as_ref().map(animal_state).as_deref(),
            Some("wolf, lifespan 10"),
        );
    }

    #[test]
    fn chance_follows_the_probability() {
        let rule = Rule::of(
            "Animal::reproduce",
            "A healthy animal has one chance in a step, with the probability of its species.",
        )
        .given("how many of 1000 wolves have a young, with a probability of 0.3");
        let mut parameters = calm();
        parameters.wolf.reproduction = Probability::percent(30);
        let born = out_of_1000(|dice| animal(WOLF, 9).reproduce(&parameters, dice).is_some());
        rule.within(born, 230..=370);
    }

    #[test]
    fn with_any_parent_only_the_healthy_have_young() {
        let rule = Rule::of(
            "Animal::reproduce",
            "An animal that is alive and above the weak level of its species may have a young, which is a newborn. No other animal has one.",
        );
        for mut world in worlds(15) {
            world.set(AnimalParameters {
                reproduction: ALWAYS,
                ..world.figures
            });
            let (level, full) = (world.figures.weak_level, world.figures.lifespan);
            let newborn = format!("{:?}, lifespan {full}", world.species);
            for (lifespan, dead, expected) in [
                (Lifespan::Steps(level + 1), false, newborn.as_str()),
                (Lifespan::Steps(level + 300), false, &newborn),
                (Lifespan::Endless, false, &newborn),
                (Lifespan::Steps(level), false, "no young"),
                (Lifespan::Steps(level / 2), false, "no young"),
                (Lifespan::Steps(level + 1), true, "no young"),
                (Lifespan::Steps(0), true, "no young"),
                (Lifespan::Endless, true, "no young"),
            ] {
                let parent = world.animal(lifespan, dead);
                let rule = rule.given(format!("{}, whose species has a probability of 1, a weak level of {level} and a lifespan of {full}", whole_animal(&parent)));
                let young = parent.reproduce(&world.all, &mut dice());
                rule.text(
                    young.as_ref().map_or("no young".to_string(), animal_state),
                    expected,
                );
            }
        }
    }

    #[test]
    fn with_any_probability_there_is_one_draw() {
        let rule = Rule::of(
            "Animal::reproduce",
            "A healthy animal has one chance in a step, with the probability that its species gives, whatever its lifespan.",
        );
        let percents = PERCENTS.into_iter().chain(PERCENTS.into_iter().rev());
        for (turn, (mut world, percent)) in worlds(10).into_iter().zip(percents).enumerate() {
            let reproduction = Probability::percent(percent);
            world.set(AnimalParameters {
                reproduction,
                ..world.figures
            });
            let lifespans = [
                Lifespan::Steps(world.figures.weak_level + 1),
                Lifespan::Endless,
                Lifespan::Steps(300),
            ];
            let parent = world.animal(lifespans[turn % 3], false);
            let what = format!(
                "tries give a young to {}, whose species has a probability of {}",
                whole_animal(&parent),
                reproduction.value()
            );
            has_chance(&rule, &what, percent, &mut |dice| {
                parent.reproduce(&world.all, dice).is_some()
            });
        }
    }
}
