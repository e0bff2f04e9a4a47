use field::s08_wolf::species;
use field::{Level, Parameters};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::checks::{has_figures, heads_for_food};
use crate::support::{SHEEP, animal, at, film, listed, meadow};

mod the_species {
    use super::*;

    #[rstest]
    fn a_wolf_is_a_species(#[values(Parameters::CLASSIC, Parameters::BALANCED)] all: Parameters) {
        let [wolf] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "The wolf is named `wolf`, and has the letter `W`.",
        );
        rule.equal(
            (wolf.look().name, wolf.look().letter.to_ascii_uppercase()),
            ("wolf", 'W'),
        );
        Rule::of("impl Species", "Wolves are one level above sheep.")
            .equal(wolf.level(), Level::WOLF);
        Rule::of(
            "impl Species",
            "A wolf's numbers are the `wolf` of the parameters that it is given.",
        )
        .equal(wolf.parameters(&all), all.wolf);
    }

    #[test]
    fn with_any_parameters_it_has_the_figures_of_wolves() {
        let [wolf] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "Each of a wolf's numbers is that of `wolf` in the parameters that it is given.",
        );
        has_figures(&rule, wolf, |all| all.wolf);
    }
}

mod the_hunt {
    use super::*;

    #[test]
    fn a_wolf_catches_a_sheep() {
        let [wolf] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "A wolf heads for the nearest sheep, eats it, and then does not move.",
        );
        let mut field = meadow("......");
        field.add(at(3, 0), animal(SHEEP, 9));
        field.add(at(1, 0), animal(wolf, 10));
        snapshot!(rule, "wolf_hunt", film(&mut field, 4));
    }

    #[test]
    fn with_any_field_a_wolf_heads_for_its_prey() {
        let [wolf] = listed(species);
        let rule = Rule::of(
            "impl Species",
            "A wolf always heads for the nearest food, and does not move if there is none.",
        );
        heads_for_food(&rule, wolf);
    }
}
