//! What is taken off a mark: points, or a share.

use std::fmt;

use serde::{Deserialize, Serialize};
use toml::Value;
use xtask::course::Points;

/// A penalty, written `2` or `10%`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub enum Penalty {
    /// Points on the rubric's scale.
    Points(Points),
    /// A percentage of the mark, and of the bonus.
    Percent(Points),
}

impl Penalty {
    /// Multiplies the penalty by `count`. A percentage stops at 100.
    pub fn times(self, count: u32) -> Self {
        let times = |mark: Points| mark.rescaled(Points::whole(1), Points::whole(count.into()));
        match self {
            Self::Points(points) => Self::Points(times(points)),
            Self::Percent(percent) => Self::Percent(times(percent).min(Points::whole(100))),
        }
    }

    /// How much this penalty takes off `mark`.
    pub fn of(self, mark: Points) -> Points {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => percent.rescaled(Points::whole(100), mark),
        }
    }
}

impl TryFrom<Value> for Penalty {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = match value {
            Value::String(text) => text,
            number => Points::deserialize(number)
                .map_err(|error| error.to_string())?
                .to_string(),
        };
        let (number, penalty): (_, fn(Points) -> Self) = match text.trim().strip_suffix('%') {
            Some(percent) => (percent, Self::Percent),
            None => (text.as_str(), Self::Points),
        };
        match number.parse()? {
            mark if mark < Points::ZERO => Err("a penalty is written without a minus".into()),
            mark => Ok(penalty(mark).times(1)),
        }
    }
}

impl From<Penalty> for String {
    fn from(penalty: Penalty) -> Self {
        penalty.to_string()
    }
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => points.fmt(f),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}
