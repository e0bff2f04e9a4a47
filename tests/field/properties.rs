//! Properties of the simulation with the reference steps, on seeded fields. They are not graded.

use field::s04_animal_life::Sheep;
use field::{
    Animal, Dice, Field, Grass, Lifespan, Parameters, Position, Probability, Size, Species,
};
use rand::{RngExt, SeedableRng};

fn wolf() -> &'static dyn Species {
    field::s08_wolf::species()[0]
}

/// A random small field in which nothing is born, starves or withers.
fn steady_field(seed: u64) -> Field {
    let mut dice = Dice::seed_from_u64(seed);
    let size = Size {
        width: dice.random_range(1..15),
        height: dice.random_range(1..15),
    };
    let mut parameters = Parameters::BALANCED;
    parameters.grass.lifespan = Lifespan::Endless;
    parameters.grass.probability = Probability::percent(dice.random_range(0..20));
    for figures in [&mut parameters.sheep, &mut parameters.wolf] {
        figures.head_count = dice.random_range(1..8);
        figures.speed = dice.random_range(0..5);
        figures.lifespan = Lifespan::Endless;
        figures.reproduction = Probability::percent(0);
    }
    Field::new(size, parameters, dice)
}

fn positions(field: &Field, name: &str) -> Vec<Position> {
    let named = field
        .animals()
        .iter()
        .filter(|(_, animal)| animal.species.look().name == name);
    named.map(|(position, _)| *position).collect()
}

#[test]
fn an_animal_never_outruns_its_speed_or_leaves_the_field() {
    for seed in 0..100 {
        let mut field = steady_field(seed);
        field.release(&Sheep);
        // Sheep alone are never eaten, and wolves never are, so they can be followed by rank.
        for (name, speed) in [
            ("sheep", field.parameters.sheep.speed),
            ("wolf", field.parameters.wolf.speed),
        ] {
            for _ in 0..10 {
                let before = positions(&field, name);
                field.step();
                let after = positions(&field, name);
                assert_eq!(before.len(), after.len(), "seed {seed}");
                for (from, to) in before.into_iter().zip(after) {
                    assert!(
                        from.distance(to) <= speed && field.size().contains(to),
                        "seed {seed}"
                    );
                }
            }
            field.release(wolf());
        }
    }
}

#[test]
fn an_animal_heads_for_the_nearest_food() {
    for seed in 0..300 {
        let mut field = steady_field(seed);
        field.parameters.sheep.speed = 100;
        field.release(&Sheep);
        let before = positions(&field, "sheep");
        field.step();
        let tufts: Vec<Position> = field
            .size()
            .positions()
            .filter(|&p| field.grass(p).active)
            .collect();
        for (from, to) in before.into_iter().zip(positions(&field, "sheep")) {
            let nearest = tufts.iter().map(|&tuft| from.distance(tuft)).min();
            assert_eq!(from.distance(to), nearest.unwrap_or(0), "seed {seed}");
            assert!(tufts.is_empty() || tufts.contains(&to), "seed {seed}");
        }
    }
}

#[test]
fn a_step_follows_the_order_of_its_phases() {
    let mut parameters = Parameters::CLASSIC;
    parameters.grass.probability = Probability::percent(0);
    parameters.sheep.reproduction = Probability::percent(0);
    parameters.wolf.reproduction = Probability::percent(100);
    let mut field = Field::new(
        Size {
            width: 5,
            height: 1,
        },
        parameters,
        Dice::seed_from_u64(0),
    );
    let at = |x| Position { x, y: 0 };
    for x in [0, 4] {
        *field.grass_mut(at(x)) = Grass::new(true, None, &parameters);
    }
    for (x, species) in [
        (0, wolf()),
        (0, wolf()),
        (0, &Sheep),
        (0, &Sheep),
        (2, &Sheep),
    ] {
        field.add(at(x), Animal::new(species, &parameters));
    }
    field.parameters.wolf.speed = 9;
    field.step();

    // A sheep grazed before it was eaten; the first wolf ate both sheep; the wolves ran to where
    // the last sheep had been; the young stayed behind.
    assert!(!field.grass(at(0)).active);
    let summary = |(at, animal): &(Position, Animal)| {
        format!("{:?} {} at {}", animal.species, animal.lifespan, at.x)
    };
    let animals: Vec<String> = field.animals().iter().map(summary).collect();
    assert_eq!(
        animals,
        [
            "wolf 17 at 2",
            "wolf 9 at 2",
            "sheep 4 at 3",
            "wolf 10 at 0",
            "wolf 10 at 0"
        ]
    );
}
