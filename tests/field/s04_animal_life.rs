use field::s04_animal_life::Sheep;
use field::{Animal, AnimalParameters, Level, Lifespan, Parameters, Species};
use harness::{Record, Rule, snapshot};
use rstest::rstest;

use crate::checks::{has_figures, whole_animal};
use crate::generated::worlds;
use crate::support::{SHEEP, WOLF, animal, animal_state, calm};

mod sheep {
    use super::*;

    #[rstest]
    fn a_sheep_is_a_species(#[values(Parameters::CLASSIC, Parameters::BALANCED)] all: Parameters) {
        let rule = Rule::of(
            "Sheep::look",
            "The sheep is named `sheep`, and has the letter `S`.",
        );
        let look = Species::look(&Sheep);
        rule.equal(
            (look.name, look.letter.to_ascii_uppercase()),
            ("sheep", 'S'),
        );
        Rule::of("Sheep::level", "Sheep are one level above grass.")
            .equal(Species::level(&Sheep), Level::SHEEP);
        Rule::of(
            "Sheep::parameters",
            "A sheep's numbers are the `sheep` of the parameters that it is given.",
        )
        .equal(Species::parameters(&Sheep, &all), all.sheep);
    }

    #[test]
    fn with_any_parameters_it_has_the_figures_of_sheep() {
        let rule = Rule::of(
            "Sheep::parameters",
            "Each of a sheep's numbers is that of `sheep` in the parameters that it is given.",
        );
        has_figures(&rule, &Sheep, |all| all.sheep);
    }
}

mod birth {
    use super::*;

    #[rstest]
    #[case::a_sheep(SHEEP, "sheep, lifespan 5")]
    #[case::a_wolf(WOLF, "wolf, lifespan 10")]
    fn an_animal_is_born_alive(#[case] species: &'static dyn Species, #[case] expected: &str) {
        let rule = Rule::of(
            "Animal::new",
            "A new animal is alive, with the full lifespan of its own species.",
        );
        rule.text(animal_state(&Animal::new(species, &calm())), expected);
    }

    #[rstest]
    fn is_dead_reads_the_field(#[values(false, true)] dead: bool) {
        let rule = Rule::of(
            "Animal::is_dead",
            "`is_dead` follows the field `dead`: an eaten animal may have lifespan left.",
        );
        rule.equal(
            Animal {
                dead,
                ..animal(SHEEP, 4)
            }
            .is_dead(),
            dead,
        );
    }

    #[test]
    fn with_any_species_it_is_born_with_a_full_lifespan() {
        let rule = Rule::of(
            "Animal::new",
            "A new animal of any species is alive, with the lifespan that its species gives for these parameters.",
        );
        let mut worlds = worlds(21);
        let last = &mut worlds[20];
        last.set(AnimalParameters {
            lifespan: Lifespan::Steps(0),
            ..last.figures
        });
        for world in worlds {
            let (species, full) = (world.species, world.figures.lifespan);
            rule.given(format!(
                "a {species:?}, whose species has a lifespan of {full}"
            ))
            .text(
                animal_state(&Animal::new(species, &world.all)),
                format!("{species:?}, lifespan {full}"),
            );
        }
    }

    #[test]
    fn with_any_lifespan_is_dead_reads_the_field() {
        let rule = Rule::of(
            "Animal::is_dead",
            "`is_dead` follows the field `dead`, whatever the species and the lifespan.",
        );
        for world in worlds(3) {
            for animal in world.animals() {
                rule.given(whole_animal(&animal))
                    .equal(animal.is_dead(), animal.dead);
            }
        }
    }
}

mod weakness {
    use super::*;

    #[rstest]
    #[case::above(SHEEP, Lifespan::Steps(3), false)]
    #[case::at_the_level(SHEEP, Lifespan::Steps(2), true)]
    #[case::below(SHEEP, Lifespan::Steps(1), true)]
    #[case::another_species(WOLF, Lifespan::Steps(7), true)]
    #[case::endless(WOLF, Lifespan::Endless, false)]
    fn weak_is_at_or_below_the_level(
        #[case] species: &'static dyn Species,
        #[case] lifespan: Lifespan,
        #[case] weak: bool,
    ) {
        let animal = Animal {
            lifespan,
            ..animal(species, 0)
        };
        let rule = Rule::of(
            "Animal::is_weak",
            "An animal is weak when its lifespan is at or below the weak level of its species. An endless one never is.",
        )
        .given(format!(
            "a {}; the weak level is 2 for sheep and 10 for wolves",
            animal_state(&animal)
        ));
        rule.equal(animal.is_weak(&Parameters::BALANCED), weak);
    }

    #[test]
    fn with_any_species_its_own_level_decides() {
        let rule = Rule::of(
            "Animal::is_weak",
            "Living or dead, an animal is weak when its lifespan is at or below the weak level that its species gives. An endless one never is.",
        );
        for world in worlds(15) {
            let level = world.figures.weak_level;
            for (lifespan, dead, weak) in [
                (Lifespan::Steps(level + 1), false, false),
                (Lifespan::Steps(level), false, true),
                (Lifespan::Steps(level / 2), false, true),
                (Lifespan::Steps(level + 256), false, false),
                (Lifespan::Endless, false, false),
                (Lifespan::Steps(level + 1), true, false),
                (Lifespan::Steps(0), true, true),
            ] {
                let animal = world.animal(lifespan, dead);
                rule.given(format!(
                    "{}, whose species has a weak level of {level}",
                    whole_animal(&animal)
                ))
                .equal(animal.is_weak(&world.all), weak);
            }
        }
    }
}

mod ageing {
    use super::*;

    #[test]
    fn an_animal_dies_when_its_lifespan_is_over() {
        let rule = Rule::of(
            "Animal::evolve",
            "An animal ages by one each step, and dies when its lifespan reaches 0.",
        )
        .given("a sheep with a lifespan of 3");
        let mut sheep = animal(SHEEP, 3);
        let after = |step| {
            sheep.evolve();
            format!("after step {step}: {}\n", animal_state(&sheep))
        };
        snapshot!(rule, "life_story", (1..=4).map(after).collect::<String>());
    }

    #[rstest]
    #[case::endless(Animal { lifespan: Lifespan::Endless, ..animal(SHEEP, 0) }, "sheep, lifespan endless")]
    #[case::eaten(Animal { dead: true, ..animal(SHEEP, 5) }, "dead sheep")]
    fn others_stay_as_they_are(#[case] mut animal: Animal, #[case] expected: &str) {
        let rule = Rule::of(
            "Animal::evolve",
            "An endless lifespan never ends, and the dead stay dead.",
        )
        .given(format!("{animal:?}"));
        animal.evolve();
        rule.text(animal_state(&animal), expected);
    }

    #[test]
    fn with_any_animal_a_step_takes_one_off() {
        let rule = Rule::of(
            "Animal::evolve",
            "An animal of any species ages by one, and dies if its lifespan is then over. The dead stay dead.",
        );
        let mut record = Record::new(&rule);
        for world in &worlds(3)[1..] {
            let mut animals = world.animals();
            animals.push(world.animal(Lifespan::Steps(0), false));
            for mut animal in animals {
                record.case(whole_animal(&animal), || {
                    animal.evolve();
                    animal_state(&animal)
                });
            }
        }
        snapshot!(rule, "life_any_animal", record);
    }
}
