//! How an instructor's rubric turns points into a mark.

use serde::Deserialize;

use super::Points;

/// The table `[scale]` in a hand-out's `track.toml`. It is only there if, under the rubric, the
/// mark is not simply the points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// The mark for passing every required step.
    pub tests: Points,
    /// The part of the mark that the instructor gives by hand, as for a report.
    pub manual: Points,
    /// The most that the bonus steps add.
    pub bonus_cap: Points,
}

impl Scale {
    /// The mark for `points`, when the required steps are worth `required` in all.
    pub fn mark_for(self, points: Points, required: Points) -> Points {
        points.rescaled(required, self.tests)
    }

    /// Like [`Self::mark_for`], for the points of bonus steps: the result is capped.
    pub fn bonus_for(self, points: Points, required: Points) -> Points {
        self.mark_for(points, required).min(self.bonus_cap)
    }
}
