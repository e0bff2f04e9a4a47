//! Which bees an ant can touch: every place for the ant, against every place for a bee.

use std::ops::RangeInclusive;

use ants::{AntMaker, Bee, Colony, Dice, HoneyBee, Layout, PlaceId, Rules};
use harness::Rule;
use rand::SeedableRng;

use crate::support::place_ids;

/// Requires the action of a new ant to change a lone bee exactly when that bee is in its tunnel,
/// at one of `distances` towards the entrance.
pub fn check_reach(function: &str, make: AntMaker, rule: &str, distances: RangeInclusive<usize>) {
    let rule = Rule::of(function, rule);
    for (tunnels, length) in [(1, 1), (2, 3), (2, 10)] {
        let layout = Layout {
            tunnels,
            length,
            ..Layout::default()
        };
        let mut colony = Colony::new(layout, Rules::BASIC, Dice::seed_from_u64(0));
        let ids = place_ids(&colony);
        for &here in &ids {
            let rule = rule.given(format!(
                "a {} in {here} (tunnels: {tunnels}, length: {length}), and one bee in each place in turn: where is it hit",
                make().name()
            ));
            let (mut actual, mut expected) = (Vec::new(), Vec::new());
            for &id in &ids {
                if touches(make, here, id, &mut colony) {
                    actual.push(id.to_string());
                }
                let distance = id.place.checked_sub(here.place);
                if id.tunnel == here.tunnel && distance.is_some_and(|it| distances.contains(&it)) {
                    expected.push(id.to_string());
                }
            }
            rule.lines(&actual, &expected);
        }
    }
}

/// Whether a new ant that acts at `here` changes a bee at `target`, or kills it.
pub fn touches(make: AntMaker, here: PlaceId, target: PlaceId, colony: &mut Colony) -> bool {
    let state = |bee: &Bee| (bee.armor, bee.slow, bee.stuns);
    let bee = Bee::new(HoneyBee, 3);
    let before = state(&bee);
    colony.add_bee(target, bee);
    make().act(here, colony);
    let left = colony.place_mut(target).bees.pop();
    left.is_none_or(|(_, bee)| state(&bee) != before)
}
