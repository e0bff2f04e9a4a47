use field::{Animal, EatError, FieldElement, Level, Lifespan, Species};
use harness::{Record, Rule, snapshot};
use rstest::rstest;

use crate::checks::whole_animal;
use crate::generated::{LIFESPANS, stranger, worlds};
use crate::support::{Extra, SHEEP, WOLF, animal, animal_state, calm, grass, grass_state};

fn dead(species: &'static dyn Species) -> Animal {
    Animal {
        dead: true,
        ..animal(species, 4)
    }
}

/// A food that is neither grass nor an animal: an eater needs only the trait.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Food {
    level: u8,
    active: bool,
}

impl FieldElement for Food {
    fn level(&self) -> Level {
        Level(self.level)
    }

    fn is_active(&self) -> bool {
        self.active
    }

    fn eaten(&mut self) {
        self.active = false;
    }
}

/// The active and the inactive food of each level from 0 to 6.
fn foods() -> Vec<Food> {
    (0..=6)
        .flat_map(|level| [true, false].map(|active| Food { level, active }))
        .collect()
}

fn with_level(eater: &Animal) -> String {
    format!(
        "{}, of level {}",
        whole_animal(eater),
        eater.species.level().0
    )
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

    #[test]
    fn with_any_animal_it_is_food_in_the_same_way() {
        for world in &worlds(5)[2..] {
            for mut prey in world.animals() {
                let given = with_level(&prey);
                Rule::of(
                    "Animal::level",
                    "Living or dead, an animal has the level of its species.",
                )
                .given(&given)
                .equal(FieldElement::level(&prey), world.species.level());
                Rule::of(
                    "Animal::is_active",
                    "An animal is active while it is alive, whatever its lifespan.",
                )
                .given(&given)
                .equal(FieldElement::is_active(&prey), !prey.dead);
                let rule = Rule::of(
                    "Animal::eaten",
                    "An animal that is eaten is dead, whatever its lifespan.",
                )
                .given(&given);
                FieldElement::eaten(&mut prey);
                rule.text(animal_state(&prey), animal_state(&dead(world.species)));
            }
        }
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

    #[test]
    fn with_any_level_only_the_one_below_is_food() {
        let rule = Rule::of(
            "Animal::can_eat",
            "At any level, and even when it is weak, a living animal can eat what is active and exactly one level below it. A dead one can eat nothing.",
        );
        let mut record = Record::new(&rule);
        for level in 1..=5 {
            let species = stranger(level, calm().wolf);
            let endless = Animal {
                lifespan: Lifespan::Endless,
                ..animal(species, 0)
            };
            for eater in [
                animal(species, 1),
                animal(species, 40),
                endless,
                dead(species),
            ] {
                let given = format!(
                    "what {}, can eat among active and inactive food of levels 0 to 6",
                    with_level(&eater)
                );
                record.case(given, || {
                    let mut menu = foods();
                    menu.retain(|food| eater.can_eat(food));
                    format!("{menu:?}")
                });
            }
        }
        snapshot!(rule, "eat_any_menu", record);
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

    #[test]
    fn with_any_eater_a_meal_adds_its_gain() {
        let rule = Rule::of(
            "Animal::eat",
            "The food is eaten, and the lifespan grows by the gain that the eater's species gives, with no cap. An endless lifespan stays endless.",
        );
        let mut record = Record::new(&rule);
        for (world, lifespan) in worlds(30).into_iter().zip(LIFESPANS.into_iter().cycle()) {
            let mut eater = world.animal(lifespan, false);
            let mut food = Food {
                level: world.species.level().0 - 1,
                active: true,
            };
            let given = format!(
                "{}, whose species gains {}, eats {food:?}. Shown: result; eater; food",
                with_level(&eater),
                world.figures.gain
            );
            record.case(given, || {
                let result = eater.eat(&mut food, &world.all);
                format!("{result:?}; {}; {food:?}", animal_state(&eater))
            });
        }
        snapshot!(rule, "eat_any_meal", record);
    }

    #[test]
    fn with_any_error_nothing_changes() {
        let rule = Rule::of(
            "Animal::eat",
            "A dead animal gives `Dead`, whatever the food. A living one gives `WrongFood` for what it cannot eat. An error changes nothing.",
        );
        for (world, lifespan) in worlds(5).into_iter().zip(LIFESPANS.into_iter().rev()) {
            let level = world.species.level().0;
            let mut refused = vec![
                (level - 1, false),
                (level, true),
                (level, false),
                (level + 1, true),
            ];
            refused.extend((2..=level).map(|gap| (level - gap, true)));
            let check = |mut eater: Animal, (level, active), error: EatError| {
                let mut food = Food { level, active };
                let expected = format!("Err({error:?}); {}; {food:?}", whole_animal(&eater));
                let rule = rule.given(format!(
                    "{}, eats {food:?}. Shown: result; eater; food",
                    with_level(&eater)
                ));
                let result = eater.eat(&mut food, &world.all);
                rule.text(
                    format!("{result:?}; {}; {food:?}", whole_animal(&eater)),
                    expected,
                );
            };
            for food in refused {
                check(world.animal(lifespan, false), food, EatError::WrongFood);
                check(world.animal(lifespan, true), food, EatError::Dead);
            }
            for left in [lifespan, Lifespan::Steps(0)] {
                check(world.animal(left, true), (level - 1, true), EatError::Dead);
            }
        }
    }
}
