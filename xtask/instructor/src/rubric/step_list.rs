//! Some of a track's steps, as an instructor types them: `1-4,6`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use xtask::course::{Step, Track};

/// Step numbers, and ranges of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepList(Vec<RangeInclusive<usize>>);

impl StepList {
    /// The shortest list of these steps, which must be in order.
    pub fn new<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Self {
        let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
        for &Step { ordinal, .. } in steps {
            match ranges.last_mut() {
                Some(last) if last.end() + 1 == ordinal => *last = *last.start()..=ordinal,
                _ => ranges.push(ordinal..=ordinal),
            }
        }
        Self(ranges)
    }

    /// The listed steps of `track`, in order. Fails if a number is past the last step.
    pub fn of<'a>(&self, track: &'a Track) -> Result<Vec<&'a Step>> {
        let count = track.steps.len();
        if let Some(range) = self.0.iter().find(|range| *range.end() > count) {
            bail!(
                "{} has no step {}: its steps go from 1 to {count}.",
                track.name,
                range.end()
            );
        }
        let is_named = |step: &&Step| self.0.iter().any(|range| range.contains(&step.ordinal));
        Ok(track.steps.iter().filter(is_named).collect())
    }
}

impl FromStr for StepList {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1 <= first && first <= last).then_some(first..=last)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges
            .map(Self)
            .ok_or("write step numbers from 1, or rising ranges of them, as in 1-4 or 1-3,6")
    }
}

impl fmt::Display for StepList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |range: &RangeInclusive<usize>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.write_str(&self.0.iter().map(text).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use xtask::course::{Kit, Target};

    use super::*;

    #[rstest]
    #[case("1-4", Ok("1-4"))]
    #[case("6, 1 - 2,2,3", Ok("1-3,6"))]
    #[case("1-19", Err("ants has no step 19: its steps go from 1 to 18."))]
    fn a_list_names_steps_in_order(#[case] typed: &str, #[case] expected: Result<&str, &str>) {
        let kit = Kit::find().unwrap();
        let track = Target::resolve(&kit.tracks, "ants").unwrap().track();
        let steps = typed.parse::<StepList>().unwrap().of(track);
        let found = steps.map(|steps| StepList::new(steps).to_string());
        let found = found.map_err(|error| error.to_string());
        assert_eq!(found.as_deref().map_err(String::as_str), expected);
    }

    #[rstest]
    fn a_wrong_list_is_refused(
        #[values("", "0", "4-1", "1-", "1,,2", "wall", "1-2-3")] typed: &str,
    ) {
        assert!(typed.parse::<StepList>().is_err());
    }
}
