use crate::s07_ferry::Ferry;
use crate::{Animal, Tariff};

pub fn takings(animals: &[Animal], tariff: &dyn Tariff) -> u32 {
    let mut total = 0;
    for animal in animals {
        if animal.kilos > 4 {
            total += tariff.cents(animal.kilos);
        }
    }
    total
}

pub struct Crossings {
    waiting: Vec<Animal>,
    limit: u32,
}

impl Crossings {
    pub fn new(quay: Vec<Animal>, most_kilos: u32) -> Self {
        Self {
            waiting: quay,
            limit: most_kilos,
        }
    }

    pub fn waiting(&self) -> &[Animal] {
        &self.waiting
    }
}

impl Iterator for Crossings {
    type Item = Vec<Animal>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut ferry = Ferry::new(self.limit);
        let all = self.waiting.drain(..);
        self.waiting = all.filter_map(|animal| ferry.board(animal)).collect();
        Some(ferry.unload()).filter(|load| !load.is_empty())
    }
}
