use field::s07_animal_move::species;
use field::{Animal, Position};
use harness::{Rule, snapshot};
use rstest::rstest;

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
}

mod flock {
    use super::*;

    #[test]
    fn a_sheep_goes_from_tuft_to_tuft() {
        let [sheep] = listed(species);
        let rule = Rule::of(
            "species",
            "This step lets in the sheep, which eat, age, then walk towards the nearest grass.",
        );
        let mut field = meadow("..\".../.....\"");
        field.add(at(0, 0), animal(sheep, 5));
        snapshot!(rule, "move_flock", film(&mut field, 4));
    }
}
