use field::{Animal, FieldElement, Level, Species};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{Extra, SHEEP, WOLF, animal, animal_state, calm, grass, grass_state};

fn dead(species: &'static dyn Species) -> Animal {
    Animal {
        dead: true,
        ..animal(species, 4)
    }
}

mod as_food {
    use super::*;

    #[rstest]
    #[case::a_sheep(SHEEP, Level::SHEEP)]
    #[case::a_wolf(WOLF, Level::WOLF)]
    fn an_animal_is_food_until_it_is_eaten(
        #[case] species: &'static dyn Species,
        #[case] level: Level,
    ) {
        let mut prey = animal(species, 4);
        Rule::of("Animal::level", "An animal has the level of its species.")
            .equal(FieldElement::level(&prey), level);
        let rule = Rule::of(
            "Animal::is_active",
            "An animal is active while it is alive.",
        );
        rule.given("a living animal")
            .equal(FieldElement::is_active(&prey), true);
        rule.given("a dead animal")
            .equal(FieldElement::is_active(&dead(species)), false);
        let rule = Rule::of("Animal::eaten", "An animal that is eaten dies.");
        FieldElement::eaten(&mut prey);
        rule.text(animal_state(&prey), animal_state(&dead(species)));
    }
}

mod diet {
    use super::*;

    #[test]
    fn the_living_eat_what_is_active_one_level_below() {
        let rule = Rule::of(
            "Animal::can_eat",
            "A living animal can eat what is active and exactly one level below it.",
        )
        .given("grass, sheep, wolf and giant are at levels 0, 1, 2 and 3");
        let foods: [(&str, &dyn FieldElement); 6] = [
            ("grass", &grass(true, 2)),
            ("inactive grass", &grass(false, 2)),
            ("sheep", &animal(SHEEP, 4)),
            ("dead sheep", &dead(SHEEP)),
            ("wolf", &animal(WOLF, 4)),
            ("giant", &animal(&Extra(3), 4)),
        ];
        let eaters = [
            animal(SHEEP, 4),
            animal(WOLF, 4),
            animal(&Extra(3), 4),
            dead(SHEEP),
        ];
        let menu = |eater: Animal| {
            let edible = foods.iter().filter(|(_, food)| eater.can_eat(*food));
            let names: Vec<&str> = edible.map(|(name, _)| *name).collect();
            format!("{} can eat: {names:?}", animal_state(&eater))
        };
        snapshot!(rule, "eat_menu", eaters.map(menu).join("\n"));
    }
}

mod meals {
    use super::*;

    #[rstest]
    #[case::a_meal(animal(SHEEP, 4), true, "Ok(()); sheep, lifespan 7; inactive")]
    #[case::with_no_cap(animal(SHEEP, 90), true, "Ok(()); sheep, lifespan 93; inactive")]
    #[case::bare_ground(animal(SHEEP, 4), false, "Err(WrongFood); sheep, lifespan 4; inactive")]
    #[case::the_wrong_level(
        animal(WOLF, 4),
        true,
        "Err(WrongFood); wolf, lifespan 4; active, lifespan 2"
    )]
    #[case::when_dead(dead(SHEEP), true, "Err(Dead); dead sheep; active, lifespan 2")]
    #[case::both_faults(dead(WOLF), true, "Err(Dead); dead wolf; active, lifespan 2")]
    fn grazing(#[case] mut eater: Animal, #[case] active: bool, #[case] expected: &str) {
        let mut food = grass(active, 2);
        let rule = Rule::of("Animal::eat", "A meal removes the food and adds the gain, with no cap. `Dead` comes before `WrongFood`, and an error changes nothing.")
            .given(format!("a {} eats grass ({}); sheep gain 3. Shown: result; eater; grass", animal_state(&eater), grass_state(&food)));
        let result = eater.eat(&mut food, &calm());
        rule.text(
            format!(
                "{result:?}; {}; {}",
                animal_state(&eater),
                grass_state(&food)
            ),
            expected,
        );
    }

    #[test]
    fn hunting() {
        let rule = Rule::of(
            "Animal::eat",
            "The prey dies, and the gain is that of the eater's species.",
        )
        .given("a wolf, lifespan 2, eats a sheep; wolves gain 4");
        let (mut wolf, mut sheep) = (animal(WOLF, 2), animal(SHEEP, 5));
        rule.equal(wolf.eat(&mut sheep, &calm()), Ok(()));
        rule.lines(
            &[animal_state(&wolf), animal_state(&sheep)],
            &["wolf, lifespan 6", "dead sheep"],
        );
    }
}
