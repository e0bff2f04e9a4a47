use field::s09_predator::species;
use field::{Animal, Level, Lifespan, Parameters};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{SHEEP, WOLF, animal, at, calm, listed, meadow};

mod hunts_wolves {
    use super::*;

    #[test]
    fn it_can_be_told_from_the_others() {
        let [predator] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "The predator has a name and a letter of its own, and at least one is let in.",
        );
        let (name, letter) = (
            predator.look().name,
            predator.look().letter.to_ascii_uppercase(),
        );
        rule.given(format!("whether the name {name:?} is its own"))
            .equal(!["", "grass", "sheep", "wolf"].contains(&name), true);
        rule.given(format!("whether {letter:?} is a letter of its own"))
            .equal(letter.is_alphabetic() && !"SW".contains(letter), true);
        rule.given("its `head_count`").within(
            predator.parameters(&calm()).head_count,
            1..=field::Field::MOST_ANIMALS,
        );
    }

    #[rstest]
    fn it_outruns_wolves(#[values(1, 4)] speed: usize) {
        let [predator] = listed(species);
        Rule::of("impl Species", "The predator is one level above wolves.")
            .equal(predator.level(), Level(3));
        let rule = Rule::of(
            "impl Species",
            "The predator is always one pace faster than wolves.",
        )
        .given(format!("wolves have a speed of {speed}"));
        let mut parameters = calm();
        parameters.wolf.speed = speed;
        rule.equal(predator.parameters(&parameters).speed, speed + 1);
    }

    #[test]
    fn it_eats_wolves_and_no_sheep() {
        let [predator] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "The predator is one level above wolves, so it eats a wolf in its cell, and leaves a sheep alone.",
        );
        let outcome = |prey| {
            let mut field = meadow(".");
            field.add(at(0, 0), animal(prey, 9));
            field.add(
                at(0, 0),
                Animal {
                    lifespan: Lifespan::Endless,
                    ..animal(predator, 0)
                },
            );
            field.step();
            let lives = field
                .animals()
                .iter()
                .any(|(_, animal)| animal.species.level() == prey.level());
            match lives {
                true => format!("the {prey:?} lives"),
                false => format!("the {prey:?} is eaten"),
            }
        };
        snapshot!(rule, "predator_diet", [WOLF, SHEEP].map(outcome).join("\n"));
    }

    #[test]
    fn with_any_speed_it_is_one_pace_faster() {
        let [predator] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "The predator is always one pace faster than wolves, however slow or fast they are.",
        );
        for speed in 0..=50 {
            let mut all = Parameters::BALANCED;
            (all.wolf.speed, all.sheep.speed) = (speed, (speed + 20) % 51);
            rule.given(format!(
                "wolves have a speed of {speed}, and sheep of {}",
                all.sheep.speed
            ))
            .equal(predator.parameters(&all).speed, speed + 1);
        }
    }

    /// There is always a wolf: the predator may simply take the `head_count` of wolves.
    #[test]
    fn with_any_wolves_at_least_one_is_let_in() {
        let [predator] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "At least one predator is let in, even when wolves are few.",
        );
        for wolves in [1, 2, 3, 7, 20, 400] {
            let mut all = Parameters::BALANCED;
            all.wolf.head_count = wolves;
            rule.given(format!("its `head_count`, when that of wolves is {wolves}"))
                .within(
                    predator.parameters(&all).head_count,
                    1..=field::Field::MOST_ANIMALS,
                );
        }
    }
}
