//! Generated parameters, species and grass. The figures of a case differ from each other, so that
//! a constant, or a figure read from the wrong place, is not right by luck.

use field::{
    Animal, AnimalParameters, Colour, Dice, Grass, GrassParameters, Level, Lifespan, Look,
    Parameters, Position, Probability, Species,
};
use harness::{Case, cases};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::support::{SHEEP, WOLF, at};

/// Lifespans that an element may have left: below, among and above the generated full ones.
pub const LIFESPANS: [Lifespan; 6] = [
    Lifespan::Steps(1),
    Lifespan::Steps(2),
    Lifespan::Steps(3),
    Lifespan::Steps(12),
    Lifespan::Steps(300),
    Lifespan::Endless,
];

/// A species whose figures are neither those of sheep nor those of wolves, as in the bonus steps.
struct Stranger {
    level: u8,
    figures: AnimalParameters,
}

impl Species for Stranger {
    fn look(&self) -> Look {
        let names = ["goat", "lynx", "bear", "troll", "dragon"];
        Look {
            name: names[usize::from(self.level) - 1],
            letter: 'X',
            colour: Colour::Plain,
        }
    }

    fn level(&self) -> Level {
        Level(self.level)
    }

    fn parameters(&self, _all: &Parameters) -> AnimalParameters {
        self.figures
    }
}

/// A goat, a lynx, a bear, a troll or a dragon, for the levels 1 to 5.
pub fn stranger(level: u8, figures: AnimalParameters) -> &'static dyn Species {
    Box::leak(Box::new(Stranger { level, figures }))
}

/// The parameters of one case, and the species that it is about.
pub struct World {
    pub all: Parameters,
    pub species: &'static dyn Species,
    /// The numbers of `species`.
    pub figures: AnimalParameters,
    /// 0 for the sheep, 1 for the wolf, and otherwise 1 more than the level of a stranger.
    kind: u8,
}

impl World {
    /// Gives the species other figures, and leaves those of the others alone.
    pub fn set(&mut self, figures: AnimalParameters) {
        self.figures = figures;
        match self.kind {
            0 => (self.species, self.all.sheep) = (SHEEP, figures),
            1 => (self.species, self.all.wolf) = (WOLF, figures),
            kind => self.species = stranger(kind - 1, figures),
        }
    }

    /// An animal of the species.
    pub fn animal(&self, lifespan: Lifespan, dead: bool) -> Animal {
        Animal {
            species: self.species,
            lifespan,
            dead,
        }
    }

    /// The living and the dead, with each of [`LIFESPANS`], and one that has starved.
    pub fn animals(&self) -> Vec<Animal> {
        let mut animals = Vec::new();
        for dead in [false, true] {
            animals.extend(LIFESPANS.map(|lifespan| self.animal(lifespan, dead)));
        }
        animals.push(self.animal(Lifespan::Steps(0), true));
        animals
    }
}

/// `count` worlds, the smallest figures first. They are about a sheep, a wolf, a goat, a lynx
/// and a bear in turn.
pub fn worlds(count: usize) -> Vec<World> {
    cases(count, 0..=70).enumerate().map(world).collect()
}

fn world((turn, Case { size, mut dice }): (usize, Case)) -> World {
    let mut numbers: Vec<u8> = (1..=20 + size as u8).collect();
    numbers.shuffle(&mut dice);
    let mut next = || numbers.pop().unwrap();
    let mut grass = GrassParameters {
        lifespan: Lifespan::Steps(next().into()),
        probability: Probability::percent(next()),
    };
    let [sheep, wolf, mut figures] = [(); 3].map(|()| AnimalParameters {
        head_count: next().into(),
        lifespan: Lifespan::Steps(next().into()),
        weak_level: next().into(),
        gain: next().into(),
        speed: next().into(),
        reproduction: Probability::percent(next()),
    });
    // The player can turn the figures this far.
    match turn % 7 {
        3 => (figures.weak_level, grass.lifespan) = (0, Lifespan::Endless),
        4 => (figures.gain, grass.lifespan) = (0, Lifespan::Steps(1)),
        5 => figures.lifespan = Lifespan::Endless,
        6 => figures.speed = 0,
        _ => {}
    }
    let mut world = World {
        all: Parameters { grass, sheep, wolf },
        species: SHEEP,
        figures,
        kind: (turn % 5) as u8,
    };
    world.set(figures);
    world
}

/// Active and inactive grass, with each of [`LIFESPANS`].
pub fn grasses(probability: Option<Probability>) -> Vec<Grass> {
    let mut grasses = Vec::new();
    for active in [false, true] {
        grasses.extend(LIFESPANS.map(|lifespan| Grass {
            active,
            lifespan,
            probability,
        }));
    }
    grasses
}

/// Two cells of a field that is not square, and is larger with the size of the case.
pub fn two_cells(case: &mut Case) -> (Position, Position) {
    let (long, short) = (case.size + 1, case.size / 2 + 1);
    let is_wide = case.dice.random();
    let (width, height) = if is_wide {
        (long, short)
    } else {
        (short, long)
    };
    let mut cell = || at(along(width, &mut case.dice), along(height, &mut case.dice));
    (cell(), cell())
}

/// A coordinate below `side`, which is often on an edge.
fn along(side: usize, dice: &mut Dice) -> usize {
    match dice.random_range(0..6) {
        0 => 0,
        1 => side - 1,
        _ => dice.random_range(0..side),
    }
}
