//! A fair draw that is the same at every run.

use std::collections::HashMap;
use std::hash::Hash;

use xtask::disk::Digest;

/// Draws things of one kind for a team, and counts how often each was drawn.
pub struct Deck<'a, 's, T: ?Sized> {
    seed: &'s str,
    drawn: HashMap<&'a T, usize>,
}

impl<'a, 's, T: Hash + Eq + ?Sized> Deck<'a, 's, T> {
    pub fn new(seed: &'s str) -> Self {
        Self {
            seed,
            drawn: HashMap::new(),
        }
    }

    /// Up to `count` of `all`, in their order. It takes the least drawn, and among those it avoids
    /// the ones for which `is_poor` holds. `name` gives the text that is hashed.
    pub fn draw(
        &mut self,
        all: &[&'a T],
        count: usize,
        name: fn(&T) -> &str,
        is_poor: impl Fn(&T) -> bool,
    ) -> Vec<&'a T> {
        let mut order = Vec::from_iter(0..all.len());
        order.sort_by_cached_key(|&at| {
            (
                self.drawn.get(all[at]).copied(),
                is_poor(all[at]),
                Digest::of([self.seed, name(all[at])]),
            )
        });
        order.truncate(count);
        order.sort_unstable();
        for &at in &order {
            *self.drawn.entry(all[at]).or_default() += 1;
        }
        order.into_iter().map(|at| all[at]).collect()
    }
}
