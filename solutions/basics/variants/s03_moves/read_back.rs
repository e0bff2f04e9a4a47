use crate::Animal;

pub fn arrive(quay: &mut Vec<Animal>, animal: Animal) -> String {
    quay.push(animal);
    format!("+{}", quay[quay.len() - 1].name)
}

pub fn land(deck: Vec<Animal>, shore: &mut Vec<Animal>) -> usize {
    let before = shore.len();
    shore.extend(deck);
    shore.len() - before
}

pub fn roll_call(quay: &[Animal]) -> Vec<String> {
    quay.iter().map(|animal| animal.name.to_string()).collect()
}
