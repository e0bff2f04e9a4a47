use ants::s01_food_costs::{harvester_profile, pay, thrower_profile};
use ants::{Food, Move, Profile, Refusal, Rules};
use harness::{Rule, cases, snapshot};
use rand::RngExt;
use rstest::rstest;

use crate::support::{Stage, at, figures};

mod profiles {
    use super::*;

    #[test]
    fn a_profile_keeps_its_figures() {
        let rule = Rule::of(
            "Profile::new",
            "A new profile has the values that it is given, and no damage.",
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

    #[test]
    fn with_any_figures_a_profile_keeps_them() {
        let new = Rule::of(
            "Profile::new",
            "A new profile has the values that it is given, and no damage.",
        );
        let with_damage = Rule::of(
            "Profile::with_damage",
            "`with_damage` sets the damage, and keeps the rest.",
        );
        let kinds = [("a", 'Z'), ("thrower", 't'), ("wall", '#')];
        for (mut case, (name, symbol)) in cases(24, 0..=7).zip(kinds.into_iter().cycle()) {
            let [cost, armor, old, damage] =
                [(); 4].map(|()| case.dice.random_range(0..=case.size.pow(3) as u32));
            let cost = Food(cost);
            let profile = |damage| Profile {
                name,
                symbol,
                cost,
                armor,
                damage,
            };
            new.given(format!("{name:?}, {symbol:?}, {cost:?} and armor {armor}"))
                .equal(Profile::new(name, symbol, cost, armor), profile(0));
            for damage in [damage, 0] {
                with_damage
                    .given(format!("{:?}, and a new damage of {damage}", profile(old)))
                    .equal(profile(old).with_damage(damage), profile(damage));
            }
        }
    }
}

mod paying {
    use super::*;

    fn check(food: u32, cost: u32, expected: Result<Food, Refusal>) {
        let rule = Rule::of(
            "pay",
            "Paying leaves the difference, and is refused if the cost is above the food. A refusal gives the whole cost and the food in store.",
        )
        .given(format!("{food} food, and a cost of {cost}"));
        rule.equal(pay(Food(food), Food(cost)), expected);
    }

    #[rstest]
    #[case::with_some_to_spare(9, 4, Ok(Food(5)))]
    #[case::exactly(4, 4, Ok(Food(0)))]
    #[case::one_short(3, 4, Err(Refusal::TooLittleFood { cost: Food(4), food: Food(3) }))]
    fn the_cost_comes_out_of_the_food(
        #[case] food: u32,
        #[case] cost: u32,
        #[case] expected: Result<Food, Refusal>,
    ) {
        check(food, cost, expected);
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

    #[test]
    fn with_two_amounts_of_any_size_only_the_larger_pays() {
        for small in [0, 1, 2, 7, 300, 70_000] {
            check(small, small, Ok(Food(0)));
            for gap in [1, 2, 9, 1000, u32::MAX - small] {
                let (food, cost) = (Food(small), Food(small + gap));
                check(cost.0, food.0, Ok(Food(gap)));
                check(food.0, cost.0, Err(Refusal::TooLittleFood { cost, food }));
            }
        }
    }
}
