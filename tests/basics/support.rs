//! Generated animals, and a tariff that needs no step.

pub use basics::notation::{animals, written};
use basics::{Animal, Tariff};
use harness::{Case, cases};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Some start like others, differ by a capital, or have an accent.
pub const NAMES: [&str; 8] = ["Ada", "Adam", "ada", "Bo", "Zoé", "Éloi", "Mimi", "Titan"];

/// An animal of at most `most_kilos`.
pub fn any_animal(case: &mut Case, most_kilos: u32) -> Animal {
    let name = NAMES.choose(&mut case.dice).unwrap();
    Animal::new(name, case.dice.random_range(0..=most_kilos))
}

/// Short lists, then a long one. Each comes with the dice that drew it.
pub fn quays() -> impl Iterator<Item = (Vec<Animal>, Case)> {
    let all = cases(18, 0..=8).chain(cases(1, 270..=270));
    all.zip([9, 150, 2000, 10_000].into_iter().cycle())
        .map(|(mut case, most_kilos)| {
            let quay = (0..case.size).map(|_| any_animal(&mut case, most_kilos));
            (quay.collect(), case)
        })
}

/// Every list of at most `most` of these `pieces`, the shortest first.
pub fn every_list(pieces: &[&'static str], most: usize) -> Vec<Vec<&'static str>> {
    let mut all = vec![Vec::new()];
    for index in 0.. {
        if all[index].len() == most {
            break;
        }
        let start = all[index].clone();
        all.extend(pieces.iter().map(|piece| [&start[..], &[*piece]].concat()));
    }
    all
}

/// A tariff with this code, and this price for each kilo. It adds 1 cent, so that prices are odd too.
pub struct PerKilo(pub &'static str, pub u32);

impl Tariff for PerKilo {
    fn code(&self) -> String {
        self.0.to_string()
    }

    fn cents(&self, kilos: u32) -> u32 {
        self.1 * kilos + 1
    }
}
