//! Animals as text, for the tests of the steps and for your own.

use super::Animal;

/// The animals written as `Ada:40 Bo:7`. Panics on any other text.
#[track_caller]
pub fn animals(text: &str) -> Vec<Animal> {
    let parse = |word: &str| {
        let (name, kilos) = word.split_once(':')?;
        Some(Animal::new(name, kilos.parse().ok()?))
    };
    let Some(all) = text.split_whitespace().map(parse).collect() else {
        panic!("`{text}` is not a list of animals such as `Ada:40 Bo:7`");
    };
    all
}

/// The animals as `[Ada:40 Bo:7]`.
pub fn written(animals: &[Animal]) -> String {
    let word = |animal: &Animal| format!("{}:{}", animal.name, animal.kilos);
    format!("[{}]", Vec::from_iter(animals.iter().map(word)).join(" "))
}
