//! Step 18, bonus: mutant bees. The design is yours.
//!
//! Chapter: docs/src/ants/s18_mutant_bees.md
//! Check:   cargo xtask check ants/mutant_bees

// BEGIN ANSWER
use crate::{Bee, BeeAction, BeeKind, HoneyBee};
// STUB use crate::Bee;
// END ANSWER

/// A `mutant`, symbol `M`, with the mutations that `words` names, as in `"sharp angry"`.
/// The error is the first word that is not a mutation. The chapter has the rule.
///
/// The tests call only this function. All other types, traits and functions are yours to choose.
pub fn mutant(words: &str) -> Result<Bee, String> {
    // BEGIN ANSWER
    let mutations: Vec<_> = words
        .split_whitespace()
        .map(mutation_named)
        .collect::<Result<_, _>>()?;
    let extra_armor: u32 = mutations.iter().map(|each| each.extra_armor()).sum();
    Ok(Bee::new(Mutant { mutations }, ARMOR + extra_armor))
    // STUB todo!("design the mutations, and make a bee that has these")
    // END ANSWER
}
// BEGIN ANSWER

/// The armor of a mutant that has no mutation.
const ARMOR: u32 = 3;

/// The only place that knows every mutation.
fn mutation_named(word: &str) -> Result<Box<dyn Mutation>, String> {
    match word {
        "tough" => Ok(Box::new(Tough)),
        "sharp" => Ok(Box::new(Sharp)),
        "angry" => Ok(Box::new(Angry)),
        "restless" => Ok(Box::new(Restless::default())),
        "charged" => Ok(Box::new(Charged::default())),
        _ => Err(word.to_string()),
    }
}

/// A bee whose action goes through each of its mutations, in order.
struct Mutant {
    mutations: Vec<Box<dyn Mutation>>,
}

impl BeeKind for Mutant {
    fn name(&self) -> &'static str {
        "mutant"
    }

    fn symbol(&self) -> char {
        'M'
    }

    fn decide(&mut self, is_blocked: bool) -> BeeAction {
        let mut action = HoneyBee.decide(is_blocked);
        for mutation in &mut self.mutations {
            action = match action {
                BeeAction::Sting(damage) => mutation.on_sting(damage),
                BeeAction::Fly => mutation.on_flight(),
            };
        }
        action
    }
}

/// One difference from an ordinary bee. Each default changes nothing.
trait Mutation {
    /// What it adds to a new bee's armor.
    fn extra_armor(&self) -> u32 {
        0
    }

    /// What it makes of a sting.
    fn on_sting(&mut self, damage: u32) -> BeeAction {
        BeeAction::Sting(damage)
    }

    /// What it makes of a flight.
    fn on_flight(&mut self) -> BeeAction {
        BeeAction::Fly
    }
}

/// Has more armor.
struct Tough;

impl Mutation for Tough {
    fn extra_armor(&self) -> u32 {
        2
    }
}

/// Adds one to a sting.
struct Sharp;

impl Mutation for Sharp {
    fn on_sting(&mut self, damage: u32) -> BeeAction {
        BeeAction::Sting(damage + 1)
    }
}

/// Doubles a sting.
struct Angry;

impl Mutation for Angry {
    fn on_sting(&mut self, damage: u32) -> BeeAction {
        BeeAction::Sting(damage * 2)
    }
}

/// Turns every third sting into a flight.
#[derive(Default)]
struct Restless {
    stings: u32,
}

impl Mutation for Restless {
    fn on_sting(&mut self, damage: u32) -> BeeAction {
        self.stings += 1;
        if self.stings.is_multiple_of(3) {
            BeeAction::Fly
        } else {
            BeeAction::Sting(damage)
        }
    }
}

/// Adds to a sting the flights since the last one.
#[derive(Default)]
struct Charged {
    flights: u32,
}

impl Mutation for Charged {
    fn on_sting(&mut self, damage: u32) -> BeeAction {
        BeeAction::Sting(damage + std::mem::take(&mut self.flights))
    }

    fn on_flight(&mut self) -> BeeAction {
        self.flights += 1;
        BeeAction::Fly
    }
}
// END ANSWER
