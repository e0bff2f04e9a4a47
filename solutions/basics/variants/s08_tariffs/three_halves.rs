use crate::{Animal, Tariff};

pub struct Day;

impl Tariff for Day {
    fn code(&self) -> String {
        String::from("D")
    }

    fn cents(&self, kilos: u32) -> u32 {
        crate::s01_fare::fare(kilos)
    }
}

pub struct Night(Box<dyn Tariff>);

impl Night {
    pub fn new(base: Box<dyn Tariff>) -> Self {
        Night(base)
    }
}

impl Tariff for Night {
    fn code(&self) -> String {
        self.0.code() + "+N"
    }

    fn cents(&self, kilos: u32) -> u32 {
        self.0.cents(kilos) * 3 / 2
    }
}

pub trait Receipt: Tariff {
    fn receipt(&self, animal: &Animal) -> String {
        let price = self.cents(animal.kilos).to_string();
        [self.code(), animal.name.clone(), price].join(" ")
    }
}

impl Receipt for Day {}

impl Receipt for Night {}
