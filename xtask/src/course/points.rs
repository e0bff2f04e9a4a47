//! Points, stored as whole hundredths so that sums are exact.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize, Serializer};

/// A number of points. A question is worth a multiple of a half, but a person who marks by hand may
/// give any part of that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points {
    hundredths: u32,
}

impl Points {
    pub const ZERO: Self = Self::from_hundredths(0);
    /// What a track in the house style is worth without its bonus steps.
    pub const TRACK: Self = Self::from_hundredths(2000);
    /// The most that a track's bonus steps add.
    pub const BONUS: Self = Self::from_hundredths(200);

    pub const fn from_hundredths(hundredths: u32) -> Self {
        Self { hundredths }
    }

    /// `self / total * scale`, rounded down. Gives 0 if `total` is zero.
    pub fn scaled(self, total: Self, scale: usize) -> usize {
        (self.hundredths as usize * scale)
            .checked_div(total.hundredths as usize)
            .unwrap_or(0)
    }

    /// Converts points out of `from` to points out of `to`, to the nearest hundredth.
    pub fn rescaled(self, from: Self, to: Self) -> Self {
        let product = f64::from(self.hundredths) * f64::from(to.hundredths);
        Self::from_hundredths((product / f64::from(from.hundredths.max(1))).round() as u32)
    }

    pub fn value(self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }

    /// The count to give `tr_count!`: only exactly one point takes the singular.
    pub fn plural_count(self) -> usize {
        if self.hundredths == 100 { 1 } else { 2 }
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let halves = value * 2.0;
        if halves.fract() == 0.0 && (0.0..=2000.0).contains(&halves) {
            Ok(Self::from_hundredths(halves as u32 * 50))
        } else {
            Err(format!("points go from 0 to 1000 in halves, not {value}"))
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self::from_hundredths(points.map(|points| points.hundredths).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Writes `2` and `2.5`, never `2.0`.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.hundredths % 100 {
            0 => serializer.serialize_u32(self.hundredths / 100),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(0.0, "0")]
    #[case(0.5, "0.5")]
    #[case(17.0, "17")]
    fn points_read_the_same_on_screen_and_in_json(#[case] value: f64, #[case] text: &str) {
        let points = Points::try_from(value).unwrap();
        assert_eq!(points.to_string(), text);
        assert_eq!(serde_json::to_string(&points).unwrap(), text);
    }

    #[rstest]
    fn only_halves_are_points(#[values(0.3, -1.0, f64::NAN, f64::INFINITY)] value: f64) {
        assert!(Points::try_from(value).is_err());
    }
}
