//! Stand-ins, and the notation of `field::notation`.

pub use field::notation::{animal, animal_state, at, calm, dice, film, grass, grass_state, meadow};
use field::{AnimalParameters, Colour, Dice, Level, Look, Parameters, Probability, Species};
use harness::Rule;

pub const NEVER: Probability = Probability::percent(0);
pub const ALWAYS: Probability = Probability::percent(100);

/// A species of this level. Level 1 has the parameters of sheep, and the others those of wolves.
pub struct Extra(pub u8);

impl Species for Extra {
    fn look(&self) -> Look {
        let (name, letter) =
            [("sheep", 'S'), ("wolf", 'W'), ("giant", 'G')][usize::from(self.0) - 1];
        Look {
            name,
            letter,
            colour: Colour::Plain,
        }
    }

    fn level(&self) -> Level {
        Level(self.0)
    }

    fn parameters(&self, all: &Parameters) -> AnimalParameters {
        if self.0 == 1 { all.sheep } else { all.wolf }
    }
}

pub const SHEEP: &dyn Species = &Extra(1);
pub const WOLF: &dyn Species = &Extra(2);

/// How many of 1000 tries succeed.
pub fn out_of_1000(mut attempt: impl FnMut(&mut Dice) -> bool) -> usize {
    let mut dice = dice();
    (0..1000).filter(|_| attempt(&mut dice)).count()
}

/// The `COUNT` species of a step's list.
pub fn listed<const COUNT: usize>(
    list: fn() -> Vec<&'static dyn Species>,
) -> [&'static dyn Species; COUNT] {
    let rule = Rule::of("species", &format!("The step's list has {COUNT} species."));
    let list = list();
    rule.equal(list.len(), COUNT);
    std::array::from_fn(|index| list[index])
}
