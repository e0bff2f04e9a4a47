//! How the time of a step grows with the field, and how long each preset lasts:
//! `cargo bench -p field-tests`.

use std::time::{Duration, Instant};

use field::{Dice, Field, Lifespan, Parameters, Probability, Size};
use rand::SeedableRng;

/// Each has ten times the area of the one before.
const SIZES: [(usize, usize); 3] = [(60, 40), (200, 120), (600, 400)];
const ROUNDS: usize = 21;
const STEPS: u32 = 20;

/// A field with the default density of sheep and wolves.
fn stocked((width, height): (usize, usize), mut parameters: Parameters, seed: u64) -> Field {
    let scale = width * height / (SIZES[0].0 * SIZES[0].1);
    parameters.sheep.head_count *= scale;
    parameters.wolf.head_count *= scale;
    let mut field = Field::new(
        Size { width, height },
        parameters,
        Dice::seed_from_u64(seed),
    );
    for list in [field::s07_animal_move::species, field::s08_wolf::species] {
        field.release(list()[0]);
    }
    field
}

/// Sheep that never die or breed, on ground where nothing grows: all of them search in vain.
fn famine() -> Parameters {
    let mut parameters = Parameters::BALANCED;
    parameters.grass.probability = Probability::percent(0);
    parameters.sheep.lifespan = Lifespan::Endless;
    parameters.sheep.reproduction = Probability::percent(0);
    parameters.wolf.head_count = 0;
    parameters
}

fn step_time(mut field: Field) -> Duration {
    let start = Instant::now();
    (0..STEPS).for_each(|_| field.step());
    start.elapsed() / STEPS
}

fn both_species_last(parameters: Parameters, seed: u64) -> bool {
    let mut field = stocked(SIZES[0], parameters, seed);
    (0..1000).for_each(|_| field.step());
    let lives = |name| {
        field
            .animals()
            .iter()
            .any(|(_, a)| a.species.look().name == name)
    };
    lives("sheep") && lives("wolf")
}

fn main() {
    for (name, parameters) in [("balanced", Parameters::BALANCED), ("no food", famine())] {
        // The sizes take turns, so that a slow moment of the machine falls on all of them.
        let round = |seed| SIZES.map(|size| step_time(stocked(size, parameters, seed as u64)));
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let [small, medium, large] = [0, 1, 2].map(|index| {
            let mut times: Vec<Duration> = rounds.iter().map(|round| round[index]).collect();
            times.sort();
            times[ROUNDS / 2]
        });
        let ratios = (
            medium.div_duration_f64(small),
            large.div_duration_f64(medium),
        );
        println!("{name}: {small:.1?}, {medium:.1?} and {large:.1?} a step; ratios {ratios:.1?}");
    }
    for (name, parameters) in [
        ("classic", Parameters::CLASSIC),
        ("balanced", Parameters::BALANCED),
    ] {
        let lasting = (0..100).filter(|&seed| both_species_last(parameters, seed));
        println!(
            "{name}: both species last 1000 steps for {} of 100 seeds",
            lasting.count()
        );
    }
}
