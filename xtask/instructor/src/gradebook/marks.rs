//! The sum that gives a mark.

use std::collections::BTreeMap;

use xtask::course::Points;
use xtask::report::StepRecord;

use super::adjustments::{Adjustment, Override};
use crate::formats::Mark;
use crate::rubric::{Penalty, Rubric};

/// A student's marks, on the instructor's scale.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marks {
    /// The points earned in the required steps.
    pub points: Points,
    /// The points earned in the bonus steps, before any cap.
    pub bonus_points: Points,
    /// What the required steps earn.
    pub tests: Mark,
    /// Each part that a person marks, if they have.
    pub manual: BTreeMap<String, Option<Mark>>,
    /// The instructor's remarks on those parts.
    pub remarks: BTreeMap<String, String>,
    /// The penalty that the instructor or the rule for lateness has decided, be it 0.
    pub rule: Option<Penalty>,
    /// What it takes off the mark.
    pub penalty: Mark,
    /// What it takes off the bonus.
    pub bonus_penalty: Mark,
    /// What is added, or taken off if it is negative.
    pub correction: Mark,
    /// Whether the instructor has set the mark, in place of all the rest.
    pub is_overridden: bool,
    /// The mark, from 0 to the scale, without the bonus.
    pub mark: Mark,
    /// What the bonus steps add.
    pub bonus: Mark,
}

impl Marks {
    /// A penalty in `adjustment` replaces the one for lateness.
    pub(super) fn new(
        steps: &[StepRecord],
        adjustment: &Adjustment,
        late: Option<Penalty>,
        rubric: &Rubric,
    ) -> Self {
        let (points, bonus_points) = (earned(steps, false), earned(steps, true));
        let tests = rubric.mark_for(points);
        let given = |name: &String| (name.clone(), adjustment.manual.get(name).copied());
        let manual: BTreeMap<_, _> = rubric.manual.keys().map(given).collect();
        let sum = tests + manual.values().flatten().copied().sum();
        let bonus = rubric.mark_for(bonus_points).min(rubric.bonus_cap);
        let rule = adjustment.penalty.or(late);
        let penalty = rule.map_or(Mark::ZERO, |rule| rule.of(sum));
        let bonus_penalty = match rule {
            Some(share @ Penalty::Percent(_)) => share.of(bonus),
            _ => Mark::ZERO,
        };
        let correction = adjustment.correction.unwrap_or_default();
        let (mark, bonus) = match adjustment.r#override {
            Some(Override::Mark(mark)) => (mark, Mark::ZERO),
            _ => (
                (sum - penalty + correction).clamp(Mark::ZERO, rubric.scale),
                bonus - bonus_penalty,
            ),
        };
        Self {
            points,
            bonus_points,
            tests,
            manual,
            remarks: adjustment.remarks.clone(),
            rule,
            penalty,
            bonus_penalty,
            correction,
            is_overridden: matches!(adjustment.r#override, Some(Override::Mark(_))),
            mark,
            bonus,
        }
    }

    /// The mark with its bonus, which may be above the scale.
    pub fn total(&self) -> Mark {
        self.mark + self.bonus
    }

    /// Whether the manual mark `name` still has to be given.
    pub fn awaits(&self, name: &str) -> bool {
        !self.is_overridden && self.manual.get(name) == Some(&None)
    }
}

/// The points of the bonus steps, or of the others.
fn earned(steps: &[StepRecord], bonus: bool) -> Points {
    let steps = steps.iter().filter(|step| step.bonus == bonus);
    steps.map(|step| step.points).sum()
}
