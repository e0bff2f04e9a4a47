//! Step 18, with no trait of its own: each mutation is a variant that holds the bee before it.

use crate::{Bee, BeeAction, BeeKind};

/// A `mutant` with the mutations that `words` names, or the first word that is not one.
pub fn mutant(words: &str) -> Result<Bee, String> {
    let (mut kind, mut armor) = (Mutant::Plain, 3);
    for word in words.split_whitespace() {
        kind = match word {
            "tough" => {
                armor += 2;
                kind
            }
            "sharp" => Mutant::Sharp(Box::new(kind)),
            "angry" => Mutant::Angry(Box::new(kind)),
            "restless" => Mutant::Restless(Box::new(kind), 0),
            "charged" => Mutant::Charged(Box::new(kind), 0),
            unknown => return Err(unknown.into()),
        };
    }
    Ok(Bee::new(kind, armor))
}

/// A bee, or a mutation around another mutant. The numbers are what a mutation has counted.
enum Mutant {
    Plain,
    Sharp(Box<Mutant>),
    Angry(Box<Mutant>),
    Restless(Box<Mutant>, u32),
    Charged(Box<Mutant>, u32),
}

impl Mutant {
    /// The damage of its sting, or `None` if it flies.
    fn sting(&mut self, is_blocked: bool) -> Option<u32> {
        match self {
            Self::Plain => is_blocked.then_some(1),
            Self::Sharp(inner) => Some(inner.sting(is_blocked)? + 1),
            Self::Angry(inner) => Some(inner.sting(is_blocked)? * 2),
            Self::Restless(inner, stings) => {
                let damage = inner.sting(is_blocked)?;
                *stings = (*stings + 1) % 3;
                (*stings != 0).then_some(damage)
            }
            Self::Charged(inner, charge) => {
                let sting = inner.sting(is_blocked).map(|damage| damage + *charge);
                *charge = if sting.is_some() { 0 } else { *charge + 1 };
                sting
            }
        }
    }
}

impl BeeKind for Mutant {
    fn name(&self) -> &'static str {
        "mutant"
    }

    fn symbol(&self) -> char {
        'M'
    }

    fn decide(&mut self, is_blocked: bool) -> BeeAction {
        self.sting(is_blocked)
            .map_or(BeeAction::Fly, BeeAction::Sting)
    }
}
