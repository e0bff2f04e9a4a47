use field::{Animal, Probability, Species};
use harness::{Rule, snapshot};
use rstest::rstest;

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
}
