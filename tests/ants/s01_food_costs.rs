use ants::s01_food_costs::{harvester_profile, pay, thrower_profile};
use ants::{Food, Move, Profile, Refusal, Rules};
use harness::{Rule, snapshot};
use rstest::rstest;

use crate::support::{Stage, at, figures};

mod profiles {
    use super::*;

    #[test]
    fn a_profile_keeps_its_figures() {
        let rule = Rule::of(
            "Profile::new",
            "A new profile has the figures that it is given, and no damage.",
        );
        let expected = Profile {
            name: "test",
            symbol: 'x',
            cost: Food(7),
            armor: 9,
            damage: 0,
        };
        rule.equal(Profile::new("test", 'x', Food(7), 9), expected);
        let rule = Rule::of(
            "Profile::with_damage",
            "`with_damage` sets the damage, and keeps the rest.",
        );
        rule.equal(
            Profile {
                damage: 2,
                ..expected
            }
            .with_damage(5),
            Profile {
                damage: 5,
                ..expected
            },
        );
    }

    #[rstest]
    #[case::harvester("harvester", harvester_profile)]
    #[case::thrower("thrower", thrower_profile)]
    fn the_first_two_ants_have_their_figures(#[case] name: &str, #[case] profile: fn() -> Profile) {
        let rule = Rule::of(
            &format!("{name}_profile"),
            "An ant has the name, symbol, cost, armor and damage that its comment gives.",
        );
        snapshot!(rule, format!("costs_{name}"), figures(profile()));
    }
}

mod paying {
    use super::*;

    #[rstest]
    #[case::with_some_to_spare(9, 4, Ok(Food(5)))]
    #[case::exactly(4, 4, Ok(Food(0)))]
    #[case::one_short(3, 4, Err(Refusal::TooLittleFood { cost: Food(4), food: Food(3) }))]
    fn the_cost_comes_out_of_the_food(
        #[case] food: u32,
        #[case] cost: u32,
        #[case] expected: Result<Food, Refusal>,
    ) {
        let rule = Rule::of(
            "pay",
            "Paying leaves the difference, and is refused if the cost is above the food. A refusal gives the whole cost and the food in store.",
        )
        .given(format!("{food} food, and a cost of {cost}"));
        rule.equal(pay(Food(food), Food(cost)), expected);
    }

    #[test]
    fn with_too_little_food_a_colony_cannot_deploy() {
        let stage = Stage {
            food: 5,
            ..Stage::new(Rules::BASIC.with_costs(), &[])
        };
        let refusal = Refusal::TooLittleFood {
            cost: Food(3),
            food: Food(2),
        };
        stage
            .scene(
                "pay",
                "With 5 food, a colony can deploy one ant that costs 3, and not two.",
                ". | .",
            )
            .plays(Move::Deploy("post", at(0)), Ok(()), "post:1 | .")
            .plays(Move::Deploy("post", at(1)), Err(refusal), "post:1 | .");
    }
}
