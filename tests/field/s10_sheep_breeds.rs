use field::s10_sheep_breeds::species;
use field::{AnimalParameters, Level, Parameters, Species};
use harness::{Rule, snapshot};
use rstest::rstest;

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

    #[rstest]
    fn it_has_twice_the_speed(#[values(Parameters::CLASSIC, unusual())] all: Parameters) {
        let [fast, _] = listed(species);
        check(fast, "fast sheep", 'F');
        let rule = Rule::of(
            "species",
            "A fast sheep has the figures of sheep, with twice the speed.",
        );
        let expected = AnimalParameters {
            speed: all.sheep.speed * 2,
            ..all.sheep
        };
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
}

mod slow {
    use super::*;

    #[rstest]
    fn it_gains_twice_as_much(#[values(Parameters::CLASSIC, unusual())] all: Parameters) {
        let [_, slow] = listed(species);
        check(slow, "slow sheep", 'L');
        let rule = Rule::of(
            "species",
            "A slow sheep has the figures of sheep, with twice the gain.",
        );
        let expected = AnimalParameters {
            gain: all.sheep.gain * 2,
            ..all.sheep
        };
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
            "One time in two, a slow sheep's target is the nearest food. Otherwise it stays put.",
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
        let rule = Rule::of("species", "With no food anywhere, a slow sheep stays put.")
            .given("how often in 1000 steps it sets out");
        rule.equal(out_of_1000(|dice| chosen(None, dice).is_some()), 0);
    }
}
