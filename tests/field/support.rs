//! Stand-ins, and fields as text: `"` is grass, `.` bare ground, and a letter an animal.

use field::{
    Animal, AnimalParameters, Colour, Dice, Field, Grass, Level, Lifespan, Look, Parameters,
    Position, Probability, Size, Species,
};
use harness::Rule;
use rand::SeedableRng;

pub const NEVER: Probability = Probability::percent(0);
pub const ALWAYS: Probability = Probability::percent(100);

/// A species of this level. Level 1 has the figures of sheep, and the others those of wolves.
pub struct Extra(pub u8);

impl Species for Extra {
    fn look(&self) -> Look {
        let (name, letter) =
            [("sheep", 'S'), ("wolf", 'W'), ("giant", 'G')][usize::from(self.0) - 1];
        Look {
            name,
            letter,
            colour: Colour::Plain,
        }
    }

    fn level(&self) -> Level {
        Level(self.0)
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        if self.0 == 1 { all.sheep } else { all.wolf }
    }
}

pub const SHEEP: &dyn Species = &Extra(1);
pub const WOLF: &dyn Species = &Extra(2);

pub fn at(x: usize, y: usize) -> Position {
    Position { x, y }
}

pub fn dice() -> Dice {
    Dice::seed_from_u64(4)
}

/// The classic figures, without any chance: nothing grows and nothing is born.
pub fn calm() -> Parameters {
    let mut parameters = Parameters::CLASSIC;
    parameters.grass.probability = NEVER;
    parameters.sheep.reproduction = NEVER;
    parameters.wolf.reproduction = NEVER;
    parameters
}

pub fn grass(active: bool, steps: u32) -> Grass {
    Grass {
        active,
        lifespan: Lifespan::Steps(steps),
        probability: None,
    }
}

pub fn animal(species: &'static dyn Species, steps: u32) -> Animal {
    Animal {
        species,
        lifespan: Lifespan::Steps(steps),
        dead: false,
    }
}

pub fn grass_state(grass: &Grass) -> String {
    if grass.active {
        format!("active, lifespan {}", grass.lifespan)
    } else {
        "inactive".to_string()
    }
}

pub fn animal_state(animal: &Animal) -> String {
    if animal.dead {
        format!("dead {:?}", animal.species)
    } else {
        format!("{:?}, lifespan {}", animal.species, animal.lifespan)
    }
}

/// How many of 1000 tries succeed.
pub fn out_of_1000(mut attempt: impl FnMut(&mut Dice) -> bool) -> usize {
    let mut dice = dice();
    (0..1000).filter(|_| attempt(&mut dice)).count()
}

/// The `COUNT` species of a step's list.
pub fn listed<const COUNT: usize>(
    list: fn() -> Vec<&'static dyn Species>,
) -> [&'static dyn Species; COUNT] {
    let rule = Rule::of("species", &format!("The step's list has {COUNT} species."));
    let list = list();
    rule.equal(list.len(), COUNT);
    std::array::from_fn(|index| list[index])
}

/// A calm field with the endless grass of `layout`, whose rows are separated by `/`.
pub fn meadow(layout: &str) -> Field {
    let rows: Vec<&str> = layout.split('/').collect();
    let size = Size {
        width: rows[0].len(),
        height: rows.len(),
    };
    let mut field = Field::new(size, calm(), dice());
    for (position, symbol) in size.positions().zip(rows.concat().chars()) {
        *field.grass_mut(position) = Grass {
            lifespan: Lifespan::Endless,
            ..grass(symbol == '"', 0)
        };
    }
    field
}

/// The field now and after each of `steps` steps, with its animals listed.
pub fn film(field: &mut Field, steps: usize) -> String {
    let mut film = format!("at first\n{}", drawn(field));
    for step in 1..=steps {
        field.step();
        film += &format!("after step {step}\n{}", drawn(field));
    }
    film
}

fn drawn(field: &Field) -> String {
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
