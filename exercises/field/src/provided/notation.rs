//! Fields as text, for the tests of the steps and for your own.
//!
//! `"` is grass, `.` is bare ground, and `/` starts the next row. A drawing also has a letter for
//! each animal.

use rand::SeedableRng;

use super::{
    Animal, Dice, Field, Grass, Lifespan, Parameters, Position, Probability, Size, Species,
};

/// The cell in column `x` and row `y`.
pub fn at(x: usize, y: usize) -> Position {
    Position { x, y }
}

/// Dice that give the same draws in every run.
pub fn dice() -> Dice {
    Dice::seed_from_u64(4)
}

/// The classic parameters, without any chance: nothing grows and nothing is born.
pub fn calm() -> Parameters {
    let never = Probability::percent(0);
    let mut parameters = Parameters::CLASSIC;
    parameters.grass.probability = never;
    parameters.sheep.reproduction = never;
    parameters.wolf.reproduction = never;
    parameters
}

/// Grass with a lifespan of `steps`.
pub fn grass(active: bool, steps: u32) -> Grass {
    Grass {
        active,
        lifespan: Lifespan::Steps(steps),
        probability: None,
    }
}

/// A living animal with a lifespan of `steps`.
pub fn animal(species: &'static dyn Species, steps: u32) -> Animal {
    Animal {
        species,
        lifespan: Lifespan::Steps(steps),
        dead: false,
    }
}

/// Grass in words: `active, lifespan 3` or `inactive`.
pub fn grass_state(grass: &Grass) -> String {
    if grass.active {
        format!("active, lifespan {}", grass.lifespan)
    } else {
        "inactive".to_string()
    }
}

/// An animal in words: `sheep, lifespan 3` or `dead sheep`.
pub fn animal_state(animal: &Animal) -> String {
    if animal.dead {
        format!("dead {:?}", animal.species)
    } else {
        format!("{:?}, lifespan {}", animal.species, animal.lifespan)
    }
}

/// A [`calm`] field with the grass of `layout`, which stays until it is eaten.
///
/// Put animals in it with [`Field::add`]. Panics if the text is wrong.
#[track_caller]
pub fn meadow(layout: &str) -> Field {
    let rows: Vec<&str> = layout.split('/').collect();
    let size = Size {
        width: rows[0].len(),
        height: rows.len(),
    };
    let is_right = |row: &&str| row.len() == size.width && row.chars().all(|c| "\".".contains(c));
    assert!(
        rows.iter().all(is_right),
        "the rows of `{layout}` must have the same length, and hold only `\"` and `.`"
    );
    let mut field = Field::new(size, calm(), dice());
    for (position, symbol) in size.positions().zip(rows.concat().chars()) {
        *field.grass_mut(position) = Grass {
            lifespan: Lifespan::Endless,
            ..grass(symbol == '"', 0)
        };
    }
    field
}

/// Plays `steps` steps, and draws the field before the first and after each.
pub fn film(field: &mut Field, steps: usize) -> String {
    let mut film = format!("at first\n{}", drawn(field));
    for step in 1..=steps {
        field.step();
        film += &format!("after step {step}\n{}", drawn(field));
    }
    film
}

/// The field as text. Each row is a line, which ends with the state of its animals.
pub fn drawn(field: &Field) -> String {
    let mut text = String::new();
    for y in 0..field.size().height {
        let symbol = |x| match field.animals().iter().rfind(|(p, _)| *p == at(x, y)) {
            Some((_, animal)) => animal.species.look().letter.to_ascii_uppercase(),
            None if field.grass(at(x, y)).active => '"',
            None => '.',
        };
        text.extend((0..field.size().width).map(symbol));
        for (_, animal) in field.animals().iter().filter(|(p, _)| p.y == y) {
            text += &format!("   {}", animal_state(animal));
        }
        text.push('\n');
    }
    text
}
