use crate::Animal;

pub fn place_of(quay: &[Animal], name: &str) -> Option<usize> {
    quay.iter().position(|animal| animal.name == name)
}

pub fn kilos_of(quay: &[Animal], name: &str) -> u32 {
    place_of(quay, name).map_or(0, |index| quay[index].kilos)
}

pub fn leave(quay: &mut Vec<Animal>, name: &str) -> Option<Animal> {
    place_of(quay, name).map(|index| quay.remove(index))
}
