use crate::Animal;

pub struct Ferry {
    limit: u32,
    load: u32,
    animals: Vec<Animal>,
}

impl Ferry {
    pub fn new(most_kilos: u32) -> Self {
        Ferry {
            limit: most_kilos,
            load: 0,
            animals: vec![],
        }
    }

    pub fn aboard(&self) -> &[Animal] {
        self.animals.as_slice()
    }

    pub fn free_kilos(&self) -> u32 {
        self.limit - self.load
    }

    pub fn board(&mut self, animal: Animal) -> Option<Animal> {
        if self.load + animal.kilos <= self.limit {
            self.load += animal.kilos;
            self.animals.push(animal);
            None
        } else {
            Some(animal)
        }
    }

    pub fn unload(&mut self) -> Vec<Animal> {
        std::mem::replace(self, Self::new(self.limit)).animals
    }
}
