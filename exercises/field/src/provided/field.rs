use std::collections::BTreeSet;

use rand::RngExt;

use super::nearest::NearestMap;
use super::{Animal, Dice, FieldElement, Grass, Level, Parameters, Position, Size, Species};

/// The whole simulation: one grass in each cell, and animals, which may share a cell.
#[derive(Debug)]
pub struct Field {
    /// The numbers of the simulation. They may be changed between two steps.
    pub parameters: Parameters,
    size: Size,
    grass: Vec<Grass>,
    /// In order of arrival.
    animals: Vec<(Position, Animal)>,
    dice: Dice,
}

impl Field {
    /// The most columns, and the most rows.
    pub const LONGEST_SIDE: usize = 1000;
    /// Above this, nothing is born or let in: endless lives would otherwise fill the memory.
    pub const MOST_ANIMALS: usize = 500_000;

    /// A field with no animal, whose grass is active with the growth probability.
    pub fn new(size: Size, parameters: Parameters, mut dice: Dice) -> Self {
        let fits = |side| (1..=Self::LONGEST_SIDE).contains(&side);
        assert!(
            fits(size.width) && fits(size.height),
            "no field has {size:?}"
        );
        let grass = size
            .positions()
            .map(|_| Grass::random(None, &parameters, &mut dice))
            .collect();
        Self {
            parameters,
            size,
            grass,
            animals: Vec::new(),
            dice,
        }
    }

    /// The shape of the field.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The grass at `position`.
    pub fn grass(&self, position: Position) -> &Grass {
        &self.grass[self.size.index(position)]
    }

    /// The same grass, as a mutable reference.
    pub fn grass_mut(&mut self, position: Position) -> &mut Grass {
        &mut self.grass[self.size.index(position)]
    }

    /// How many cells have active grass.
    pub fn grass_count(&self) -> usize {
        self.grass.iter().filter(|grass| grass.active).count()
    }

    /// The living animals, each with its position, in order of arrival.
    pub fn animals(&self) -> &[(Position, Animal)] {
        &self.animals
    }

    /// Lets one animal in, if `position` is in the field and there is room.
    pub fn add(&mut self, position: Position, animal: Animal) {
        if self.size.contains(position) && self.animals.len() < Self::MOST_ANIMALS {
            self.animals.push((position, animal));
        }
    }

    /// Lets in `head_count` animals of `species`, on random cells.
    pub fn release(&mut self, species: &'static dyn Species) {
        for _ in 0..species
            .parameters(&self.parameters)
            .head_count
            .min(Self::MOST_ANIMALS)
        {
            let x = self.dice.random_range(0..self.size.width);
            let y = self.dice.random_range(0..self.size.height);
            self.add(Position { x, y }, Animal::new(species, &self.parameters));
        }
    }

    /// One step. Each phase covers the whole field before the next begins.
    pub fn step(&mut self) {
        for level in self.levels() {
            self.feed(level);
        }
        self.age();
        let newborns = self.breed();
        self.walk();
        for (position, newborn) in newborns {
            self.add(position, newborn);
        }
    }

    /// The levels that have animals, lowest first.
    fn levels(&self) -> BTreeSet<Level> {
        let mut levels = BTreeSet::new();
        levels.extend(self.animals.iter().map(|(_, animal)| animal.level()));
        levels
    }

    /// In each cell, the first animal of `level` eats all that it can.
    fn feed(&mut self, level: Level) {
        // An index into `animals`, for each cell. A `u32` keeps a large field in the cache.
        let mut eaters: Vec<Option<u32>> = vec![None; self.size.area()];
        for (index, (position, animal)) in self.animals.iter_mut().enumerate() {
            let cell = self.size.index(*position);
            if animal.level() == level && eaters[cell].is_none() {
                eaters[cell] = Some(index as u32);
                // A refusal is no fault here: it is how an animal passes over the wrong food.
                let _ = animal.eat(&mut self.grass[cell], &self.parameters);
            }
        }
        for prey in 0..self.animals.len() {
            if let Some(eater) = eaters[self.size.index(self.animals[prey].0)]
                && let Ok([(_, eater), (_, prey)]) =
                    self.animals.get_disjoint_mut([eater as usize, prey])
            {
                let _ = eater.eat(prey, &self.parameters);
            }
        }
    }

    fn age(&mut self) {
        for grass in &mut self.grass {
            grass.evolve(&self.parameters, &mut self.dice);
        }
        self.animals.retain_mut(|(_, animal)| {
            animal.evolve();
            !animal.is_dead()
        });
    }

    fn breed(&mut self) -> Vec<(Position, Animal)> {
        let young = |(position, parent): &(Position, Animal)| {
            Some((
                *position,
                parent.reproduce(&self.parameters, &mut self.dice)?,
            ))
        };
        self.animals.iter().filter_map(young).collect()
    }

    fn walk(&mut self) {
        // Hunters go first, so that every move is planned on where the food was before any move.
        for level in self.levels().into_iter().rev() {
            let food = self.food_for(level);
            for (position, animal) in &mut self.animals {
                if animal.level() == level
                    && animal.can_move()
                    && let Some(target) =
                        animal
                            .species
                            .choose_target(*position, food.get(*position), &mut self.dice)
                {
                    let species = animal.species;
                    assert!(
                        self.size.contains(target),
                        "the `choose_target` of {species:?} gave {target}, outside the field"
                    );
                    *position = animal.next_position(*position, target, &self.parameters);
                    assert!(
                        self.size.contains(*position),
                        "`next_position` took an animal out of the field, to {position}, on its way to {target}"
                    );
                }
            }
        }
    }

    fn food_for(&self, level: Level) -> NearestMap {
        let below = level.0.checked_sub(1).map(Level);
        let cells = if below == Some(Level::GRASS) {
            &self.grass[..]
        } else {
            &[]
        };
        let grass = self
            .size
            .positions()
            .zip(cells)
            .filter(|(_, grass)| grass.is_active());
        let prey = self
            .animals
            .iter()
            .filter(|(_, prey)| Some(prey.level()) == below);
        let positions = grass.map(|(at, _)| at).chain(prey.map(|(at, _)| *at));
        NearestMap::new(self.size, positions)
    }
}
