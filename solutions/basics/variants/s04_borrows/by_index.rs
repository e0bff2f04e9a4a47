use crate::Animal;

pub fn feed(quay: &mut [Animal], kilos: u32) {
    quay.iter_mut().for_each(|animal| animal.kilos += kilos);
}

pub fn add_young(quay: &mut Vec<Animal>) {
    for index in 0..quay.len() {
        let kilos = quay[index].kilos;
        if kilos > 99 {
            let name = quay[index].name.clone() + "-II";
            quay.push(Animal::new(&name, kilos / 10));
        }
    }
}
