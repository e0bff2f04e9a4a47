//! Step 11, with a trait for the ground and a type for each of its states.

use crate::{Parameters, Probability, Sky, Weather};

const NEVER: Probability = Probability::percent(0);

/// The weather of a new field, whose ground is mild.
pub fn weather() -> Weather {
    let mut ground: Box<dyn Ground> = Box::new(Mild::default());
    Box::new(move |sky, mut parameters| {
        if let Some(next) = ground.feel(sky) {
            ground = next;
        }
        ground.change(&mut parameters);
        parameters
    })
}

/// One state of the ground.
trait Ground {
    /// Takes a step's sky, and returns the state that replaces this one, if any does.
    fn feel(&mut self, sky: Sky) -> Option<Box<dyn Ground>>;

    /// Changes the usual parameters.
    fn change(&self, _all: &mut Parameters) {}
}

/// It counts the suns in a row.
#[derive(Default)]
struct Mild(u32);

impl Ground for Mild {
    fn feel(&mut self, sky: Sky) -> Option<Box<dyn Ground>> {
        match sky {
            Sky::Sun => self.0 += 1,
            Sky::Rain => self.0 = 0,
            Sky::Frost => return Some(Box::new(Snow(1))),
        }
        (self.0 == 3).then(|| Box::new(Drought) as _)
    }
}

/// It waits for rain.
struct Drought;

impl Ground for Drought {
    fn feel(&mut self, sky: Sky) -> Option<Box<dyn Ground>> {
        (sky == Sky::Rain).then(|| Box::new(Bloom(3)) as _)
    }

    fn change(&self, all: &mut Parameters) {
        all.grass.probability = NEVER;
    }
}

/// It counts its steps down.
struct Bloom(u32);

impl Ground for Bloom {
    fn feel(&mut self, sky: Sky) -> Option<Box<dyn Ground>> {
        if sky == Sky::Frost {
            return Some(Box::new(Snow(1)));
        }
        self.0 -= 1;
        (self.0 == 0).then(|| Box::new(Mild::default()) as _)
    }

    fn change(&self, all: &mut Parameters) {
        let usual = all.grass.probability.value();
        all.grass.probability = Probability::new((usual + usual).min(1.0)).expect("at most 1");
    }
}

/// It has a depth.
struct Snow(i64);

impl Ground for Snow {
    fn feel(&mut self, sky: Sky) -> Option<Box<dyn Ground>> {
        self.0 += match sky {
            Sky::Frost => 1,
            Sky::Sun => -1,
            Sky::Rain => -2,
        };
        (self.0 <= 0).then(|| Box::new(Mild::default()) as _)
    }

    fn change(&self, all: &mut Parameters) {
        for species in [&mut all.sheep, &mut all.wolf] {
            species.reproduction = NEVER;
        }
        if self.0 > 2 {
            all.sheep.speed = 0;
        }
    }
}
