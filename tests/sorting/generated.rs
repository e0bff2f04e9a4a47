//! Generated lists. Each is made in order and then mixed, so its right order is known.

use harness::{Case, cases};
use rand::RngExt;
use rand::seq::SliceRandom;
use sorting::Heure;

pub const MINUTES_IN_A_DAY: u32 = 24 * 60;

/// The time that is `minute` minutes after midnight.
pub fn time_at(minute: u32) -> Heure {
    Heure::new(minute / 60, minute % 60).unwrap()
}

/// One item of a list.
#[derive(Clone)]
pub struct Item {
    /// What it is ordered by. It is also a minute of the day.
    pub key: u32,
    /// Tells equal items apart, and says nothing of their order.
    pub label: String,
    /// Its index in the mixed list.
    pub place: usize,
}

/// The same items, twice. Equal items have the same order in both lists.
pub struct List {
    pub mixed: Vec<Item>,
    pub ordered: Vec<Item>,
}

/// Many short lists, then a few long ones.
pub fn lists() -> Vec<List> {
    let all = cases(48, 1..=12).chain(cases(4, 33..=130));
    all.enumerate().map(list).collect()
}

fn list((turn, Case { size, mut dice }): (usize, Case)) -> List {
    // Many ties, then the hours around noon, then the whole day.
    let span = [718..722, 660..800, 0..MINUTES_IN_A_DAY][turn % 3].clone();
    let mut keys: Vec<u32> = (0..size).map(|_| dice.random_range(span.clone())).collect();
    keys.sort_unstable();

    // A shortcut for lists that seem sorted, or seem backwards, must be right too.
    let mut places: Vec<usize> = (0..size).collect();
    match turn % 7 {
        0 => places.reverse(),
        2 => places.rotate_right(1),
        4 => places.rotate_left(1),
        6 => {}
        _ => places.shuffle(&mut dice),
    }

    let mut ordered = Vec::new();
    for equal_keys in keys.chunk_by(|a, b| a == b) {
        let their_places = &mut places[ordered.len()..][..equal_keys.len()];
        their_places.sort_unstable();
        for (&key, &mut place) in equal_keys.iter().zip(their_places) {
            let letters = 0..dice.random_range(1..=2);
            let label = letters.map(|_| dice.random_range('a'..='z')).collect();
            ordered.push(Item { key, label, place });
        }
    }
    let mut mixed = ordered.clone();
    for item in &ordered {
        mixed[item.place] = item.clone();
    }
    List { mixed, ordered }
}
