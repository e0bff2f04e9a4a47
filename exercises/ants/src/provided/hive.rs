use std::collections::BTreeMap;

use super::{Bee, HoneyBee, Turn};

/// The bees that are still to come, by the turn on which they enter. No leaf can reach them.
#[derive(Debug, Default)]
pub struct Hive {
    waves: BTreeMap<Turn, Vec<Bee>>,
}

impl Hive {
    /// Two bees.
    pub fn test() -> Self {
        Self::of_honey_bees(3, [(2, 1), (3, 1)])
    }

    /// One bee at a time, then eight at once.
    pub fn full() -> Self {
        let trickle = [2, 3, 5, 7, 9, 11, 13].map(|turn| (turn, 1));
        Self::of_honey_bees(3, trickle.into_iter().chain([(15, 8)]))
    }

    /// Stronger bees, one after another, then twenty at once.
    pub fn insane() -> Self {
        let stream = (3..=14).map(|turn| (turn, 1));
        Self::of_honey_bees(4, stream.chain([(1, 2), (15, 20)]))
    }

    /// Adds a bee to the wave of `turn`.
    pub fn add(&mut self, turn: Turn, bee: Bee) {
        self.waves.entry(turn).or_default().push(bee);
    }

    /// The waves to come, soonest first.
    pub fn waves(&self) -> impl Iterator<Item = (Turn, &[Bee])> {
        self.waves
            .iter()
            .map(|(turn, bees)| (*turn, bees.as_slice()))
    }

    pub(super) fn take_wave(&mut self, turn: Turn) -> Vec<Bee> {
        self.waves.remove(&turn).unwrap_or_default()
    }

    /// `waves` gives each turn with its number of bees.
    fn of_honey_bees(armor: u32, waves: impl IntoIterator<Item = (u32, usize)>) -> Self {
        let mut hive = Self::default();
        for (turn, count) in waves {
            for _ in 0..count {
                hive.add(Turn(turn), Bee::new(HoneyBee, armor));
            }
        }
        hive
    }
}
