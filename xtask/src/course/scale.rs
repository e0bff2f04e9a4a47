//! How an instructor's rubric turns points into a mark.

use serde::{Deserialize, Deserializer};

use super::Points;

/// The table `[scale]` of a hand-out's manifest. Only a rubric under which the mark is not simply
/// the points has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// What all the required steps give together.
    #[serde(deserialize_with = "in_hundredths")]
    pub tests: Points,
    /// What the instructor marks by hand, such as a report.
    #[serde(deserialize_with = "in_hundredths")]
    pub manual: Points,
    /// The most that the bonus steps add.
    #[serde(deserialize_with = "in_hundredths")]
    pub bonus_cap: Points,
}

impl Scale {
    /// What `points` give, when the required steps are worth `required`.
    pub fn mark_for(self, points: Points, required: Points) -> Points {
        points.rescaled(required, self.tests)
    }

    /// The same for the points of bonus steps.
    pub fn bonus_for(self, points: Points, required: Points) -> Points {
        self.mark_for(points, required).min(self.bonus_cap)
    }
}

fn in_hundredths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
    let hundredths = f64::deserialize(deserializer)? * 100.0;
    Ok(Points::from_hundredths(hundredths.round() as u32))
}
