//! Points and marks, stored as whole hundredths so that sums are exact.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A number of points, on a track's scale or on the instructor's. A correction may be negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points {
    hundredths: i64,
}

impl Points {
    pub const ZERO: Self = Self::whole(0);
    /// What a track in the house style is worth without its bonus steps.
    pub const TRACK: Self = Self::whole(20);
    /// The most that a track's bonus steps add.
    pub const BONUS: Self = Self::whole(2);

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

    /// `self / total * scale`, rounded down. Gives 0 if `total` is zero.
    pub fn scaled(self, total: Self, scale: usize) -> usize {
        (self.hundredths as usize * scale)
            .checked_div(total.hundredths as usize)
            .unwrap_or(0)
    }

    /// What a question may be worth: a multiple of a half, from 0 to 1000.
    pub fn in_halves(value: f64) -> Result<Self, String> {
        if (value * 2.0).fract() == 0.0 && (0.0..=1000.0).contains(&value) {
            Self::try_from(value)
        } else {
            Err(format!("points go from 0 to 1000 in halves, not {value}"))
        }
    }

    pub(super) fn deserialize_halves<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::in_halves(f64::deserialize(from)?).map_err(D::Error::custom)
    }

    pub fn value(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl TryFrom<f64> for Points {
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
impl FromStr for Points {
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

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hundredths: self.hundredths + other.hundredths,
        }
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            hundredths: self.hundredths - other.hundredths,
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(marks: I) -> Self {
        marks.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&user_text::decimal(self.value()))
    }
}

/// A whole mark is written as an integer: `2`, never `2.0`.
impl Serialize for Points {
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
        assert_eq!(typed.parse::<Points>().unwrap().to_string(), shown);
    }

    #[rstest]
    fn only_numbers_are_marks(#[values("", "A", "NaN", "inf", "3/4", "1,2,3")] typed: &str) {
        assert!(typed.parse::<Points>().is_err());
    }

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
    fn a_question_is_worth_only_halves(#[values(0.3, -1.0, f64::NAN, f64::INFINITY)] value: f64) {
        assert!(Points::in_halves(value).is_err());
    }

    #[test]
    fn rescaling_rounds_to_the_nearest_hundredth() {
        let two_thirds = Points::whole(2).rescaled(Points::whole(3), Points::whole(20));
        assert_eq!(two_thirds.to_string(), "13.33");
    }
}
