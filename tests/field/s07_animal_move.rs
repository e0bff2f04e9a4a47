use field::s07_animal_move::species;
use field::{Animal, AnimalParameters, Position, Size};
use harness::{Record, Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;

use crate::checks::whole_animal;
use crate::generated::{LIFESPANS, World, two_cells, worlds};
use crate::support::{SHEEP, WOLF, animal, at, calm, film, listed, meadow};

mod paces {
    use super::*;

    #[rstest]
    fn only_the_living_move(#[values(false, true)] dead: bool) {
        let rule = Rule::of(
            "Animal::can_move",
            "An animal can move while it is alive, even if it is weak.",
        )
        .given(format!("dead is {dead}"));
        rule.equal(
            Animal {
                dead,
                ..animal(SHEEP, 1)
            }
            .can_move(),
            !dead,
        );
    }

    #[rstest]
    #[case::right(1, at(9, 6), at(6, 5))]
    #[case::left(1, at(0, 3), at(4, 5))]
    #[case::down(1, at(4, 8), at(5, 6))]
    #[case::up(1, at(6, 0), at(5, 4))]
    #[case::a_tie_goes_along_x(1, at(2, 2), at(4, 5))]
    #[case::already_there(3, at(5, 5), at(5, 5))]
    #[case::no_speed(0, at(9, 9), at(5, 5))]
    #[case::each_pace_chooses_again(4, at(9, 8), at(8, 6))]
    #[case::ties_on_the_way(3, at(2, 2), at(3, 4))]
    #[case::it_stops_on_the_target(20, at(0, 0), at(0, 0))]
    fn an_animal_walks_towards_its_target(
        #[case] speed: usize,
        #[case] target: Position,
        #[case] expected: Position,
    ) {
        let rule = Rule::of("Animal::next_position", "Each pace follows the axis with more distance left, `x` on a tie, until the speed of its species is used up or the target reached.")
            .given(format!("a wolf of speed {speed} goes from (5, 5) towards {target}"));
        let mut parameters = calm();
        parameters.wolf.speed = speed;
        rule.text(
            animal(WOLF, 9).next_position(at(5, 5), target, &parameters),
            expected,
        );
    }

    #[test]
    fn with_any_animal_only_death_stops_it() {
        let rule = Rule::of(
            "Animal::can_move",
            "An animal can move while it is alive, whatever its species and its lifespan.",
        );
        for world in worlds(3) {
            for animal in world.animals() {
                rule.given(whole_animal(&animal))
                    .equal(animal.can_move(), !animal.dead);
            }
        }
    }

    /// An animal of the species of `world`, which is given `speed`.
    fn walker(world: &mut World, speed: usize, turn: usize) -> Animal {
        world.set(AnimalParameters {
            speed,
            ..world.figures
        });
        world.animal(LIFESPANS[turn % LIFESPANS.len()], false)
    }

    fn journey(animal: &Animal, speed: usize, from: Position, target: Position) -> String {
        format!(
            "{}, whose species has a speed of {speed}, goes from {from} towards {target}",
            whole_animal(animal)
        )
    }

    #[test]
    fn with_any_field_each_pace_takes_the_longer_axis() {
        let rule = Rule::of(
            "Animal::next_position",
            "In every direction, each pace follows the axis with more distance left, and `x` on a tie. The speed is the one that the species gives.",
        );
        let around = Size {
            width: 5,
            height: 5,
        };
        let mut journeys: Vec<_> = around
            .positions()
            .map(|target| (1, at(2, 2), target))
            .collect();
        for mut case in cases(23, 4..=60) {
            let (from, target) = two_cells(&mut case);
            let speed = case.dice.random_range(1..=from.distance(target).max(1));
            journeys.push((speed, from, target));
        }
        let mut record = Record::new(&rule);
        let mut worlds = worlds(5);
        for (turn, (speed, from, target)) in journeys.into_iter().enumerate() {
            let world = &mut worlds[turn % 5];
            let animal = walker(world, speed, turn);
            record.case(journey(&animal, speed, from, target), || {
                animal.next_position(from, target, &world.all)
            });
        }
        snapshot!(rule, "move_any_journey", record);
    }

    #[test]
    fn with_any_speed_it_goes_pace_by_pace() {
        let rule = Rule::of(
            "Animal::next_position",
            "With a speed of n, an animal ends where n steps at a speed of 1 would take it. Each pace brings it one cell closer, and it stops on the target.",
        );
        let mut worlds = worlds(5);
        for (turn, mut case) in cases(90, 1..=12).chain(cases(10, 100..=999)).enumerate() {
            let (from, target) = two_cells(&mut case);
            let distance = from.distance(target);
            let speed = case.dice.random_range(0..=distance.min(48) + 2);
            let world = &mut worlds[turn % 5];
            let animal = walker(world, speed, turn);
            let given = journey(&animal, speed, from, target);
            let rule = rule.given(&given);
            let end = animal.next_position(from, target, &world.all);

            let animal = walker(world, 1, turn);
            let pace = |here, _| animal.next_position(here, target, &world.all);
            rule.text(end, (0..speed).fold(from, pace));
            rule.given(format!("the distance left after {given}"))
                .equal(end.distance(target), distance.saturating_sub(speed));
        }
    }
}

mod flock {
    use super::*;

    #[test]
    fn a_sheep_goes_from_tuft_to_tuft() {
        let [sheep] = listed(species);
        let rule = Rule::of(
            "Animal::next_position",
            "This step lets in the sheep, which eat, age, then walk towards the nearest grass.",
        );
        let mut field = meadow("..\".../.....\"");
        field.add(at(0, 0), animal(sheep, 5));
        snapshot!(rule, "move_flock", film(&mut field, 4));
    }
}
