use field::s04_animal_life::Sheep;
use field::{Animal, Level, Lifespan, Parameters, Species};
use harness::{Rule, snapshot};
use rstest::rstest;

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
            "A sheep's figures are the `sheep` of the parameters that it is given.",
        )
        .equal(Species::parameters(&Sheep, &all), all.sheep);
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
}
