//! The sum that gives a submission's mark.

use std::collections::BTreeMap;

use xtask::course::Points;
use xtask::report::{QuestionRecord, StepRecord, TestStatus};

use super::adjustments::{Adjustment, Penalty};
use crate::formats::Mark;
use crate::rubric::Rubric;

/// A submission's marks, on the instructor's scale.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marks {
    /// What the required steps earn.
    pub tests: Mark,
    /// Each part that a person marks, if they have.
    pub manual: BTreeMap<String, Option<Mark>>,
    /// What is taken off.
    pub penalty: Mark,
    /// Whether the instructor has decided on a penalty, be it 0.
    pub has_penalty: bool,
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
    pub(super) fn new(steps: &[StepRecord], adjustment: &Adjustment, rubric: &Rubric) -> Self {
        let earned = |bonus| -> Points {
            steps
                .iter()
                .filter(|step| step.bonus == bonus)
                .map(|step| step.points)
                .sum()
        };
        let tests = rubric.mark_for(earned(false));
        let given = |name: &String| (name.clone(), adjustment.manual.get(name).copied());
        let manual: BTreeMap<_, _> = rubric.manual.keys().map(given).collect();
        let sum = tests + manual.values().flatten().copied().sum();
        let penalty = match adjustment.penalty {
            Some(Penalty::Points(points)) => points,
            Some(Penalty::Percent(percent)) => percent.rescaled(Mark::whole(100), sum),
            None => Mark::ZERO,
        };
        let adjusted = (sum - penalty + adjustment.correction).clamp(Mark::ZERO, rubric.scale);
        let bonus = rubric.mark_for(earned(true)).min(rubric.bonus_cap);
        Self {
            tests,
            manual,
            penalty,
            has_penalty: adjustment.penalty.is_some(),
            correction: adjustment.correction,
            is_overridden: adjustment.r#override.is_some(),
            mark: adjustment.r#override.unwrap_or(adjusted),
            bonus: adjustment.r#override.map_or(bonus, |_| Mark::ZERO),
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

/// Whether a question has tests, and they all passed.
fn is_earned(step: &StepRecord, question: &QuestionRecord) -> bool {
    let mut tests = step
        .tests
        .iter()
        .filter(|test| test.question == question.name)
        .peekable();
    tests.peek().is_some() && tests.all(|test| test.status == TestStatus::Passed)
}

/// Gives each question the rubric's points.
pub fn apply_rubric(steps: &mut [StepRecord], rubric: &Rubric) {
    for (step, worth) in steps.iter_mut().zip(&rubric.steps) {
        for (index, question) in worth.questions.iter().enumerate() {
            let is_earned = is_earned(step, &step.questions[index]);
            step.questions[index].points = if is_earned {
                question.points
            } else {
                Points::ZERO
            };
            step.questions[index].max_points = question.points;
        }
        step.bonus = worth.bonus;
        step.points = step.questions.iter().map(|question| question.points).sum();
        step.max_points = worth.points();
    }
}
