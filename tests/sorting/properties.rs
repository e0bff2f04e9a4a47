//! Properties of the reference, on seeded random lists. They are not graded.

use std::cmp::Ordering;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sorting::Heure;
use sorting::s03_merge_sort::merge_sort;

#[test]
fn merge_sort_agrees_with_the_standard_stable_sort() {
    for seed in 0..300 {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let length = dice.random_range(0..100);
        let values: Vec<u8> = (0..length).map(|_| dice.random_range(0..10)).collect();
        // References compare by value, and their addresses tell equal values apart.
        let mut expected: Vec<&u8> = values.iter().collect();
        let sorted = merge_sort(expected.clone());
        expected.sort();
        let addresses =
            |list: Vec<&u8>| list.into_iter().map(std::ptr::from_ref).collect::<Vec<_>>();
        assert_eq!(addresses(sorted), addresses(expected), "seed {seed}");
    }
}

#[test]
fn the_order_of_times_agrees_with_their_equality() {
    let day: Vec<Heure> = (0..25)
        .flat_map(|h| (0..61).filter_map(move |m| Heure::new(h, m)))
        .collect();
    assert_eq!(day.len(), 24 * 60);
    for (i, a) in day.iter().enumerate() {
        for (j, b) in day.iter().enumerate() {
            assert_eq!(a.cmp(b), i.cmp(&j));
            assert_eq!(a.cmp(b) == Ordering::Equal, a == b);
        }
    }
}
