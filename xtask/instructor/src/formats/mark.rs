//! Marks on the instructor's scale.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};
use xtask::course::Points;

/// A mark in hundredths, so that sums are exact. A correction may be negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Mark {
    hundredths: i64,
}

impl Mark {
    pub const ZERO: Self = Self::whole(0);

    pub const fn whole(points: i64) -> Self {
        Self {
            hundredths: points * 100,
        }
    }

    /// Converts a mark out of `from` to a mark out of `to`, to the nearest hundredth.
    pub fn rescaled(self, from: Self, to: Self) -> Self {
        let exact = self.hundredths as f64 * to.hundredths as f64 / from.hundredths.max(1) as f64;
        Self {
            hundredths: exact.round() as i64,
        }
    }

    /// Rounds to the nearest tenth.
    pub fn to_tenths(self) -> Self {
        Self {
            hundredths: (self.hundredths + 5).div_euclid(10) * 10,
        }
    }

    /// Converts to [`Points`]. A negative mark gives zero.
    pub fn to_points(self) -> Points {
        Points::from_hundredths(self.hundredths.try_into().unwrap_or(0))
    }

    pub fn value(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl From<Points> for Mark {
    fn from(points: Points) -> Self {
        Self {
            hundredths: (points.value() * 100.0).round() as i64,
        }
    }
}

impl TryFrom<f64> for Mark {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if value.abs() <= 1e6 {
            Ok(Self {
                hundredths: (value * 100.0).round() as i64,
            })
        } else {
            Err(format!("{value} is not a mark"))
        }
    }
}

/// Parses a number as an English or a French spreadsheet writes it: `14.5`, `14,50`, `1 000,00`,
/// `1,000.00`.
impl FromStr for Mark {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits: String = text.chars().filter(|c| !c.is_whitespace()).collect();
        let digits = match (digits.rfind(','), digits.rfind('.')) {
            (Some(comma), Some(point)) if comma < point => digits.replace(',', ""),
            (Some(_), _) => digits.replace('.', "").replace(',', "."),
            (None, _) => digits,
        };
        let value = digits.replace('−', "-").parse::<f64>();
        Self::try_from(value.map_err(|_| format!("`{}` is not a number", text.trim()))?)
    }
}

impl Add for Mark {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hundredths: self.hundredths + other.hundredths,
        }
    }
}

impl Sub for Mark {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            hundredths: self.hundredths - other.hundredths,
        }
    }
}

impl Sum for Mark {
    fn sum<I: Iterator<Item = Self>>(marks: I) -> Self {
        marks.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// A whole mark is written as an integer: `2`, never `2.0`.
impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.hundredths % 100 {
            0 => serializer.serialize_i64(self.hundredths / 100),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("14.5", "14.5")]
    #[case(" 14,50 ", "14.5")]
    #[case("1\u{202F}000,00", "1000")]
    #[case("1,000.00", "1000")]
    #[case("1.000,00", "1000")]
    #[case("−0,25", "-0.25")]
    #[case("+2", "2")]
    fn a_mark_is_read_in_either_language(#[case] typed: &str, #[case] shown: &str) {
        assert_eq!(typed.parse::<Mark>().unwrap().to_string(), shown);
    }

    #[rstest]
    fn only_numbers_are_marks(#[values("", "A", "NaN", "inf", "3/4", "1,2,3")] typed: &str) {
        assert!(typed.parse::<Mark>().is_err());
    }

    #[test]
    fn rescaling_rounds_to_the_nearest_hundredth() {
        let two_thirds = Mark::whole(2).rescaled(Mark::whole(3), Mark::whole(20));
        assert_eq!(two_thirds.to_string(), "13.33");
    }
}
