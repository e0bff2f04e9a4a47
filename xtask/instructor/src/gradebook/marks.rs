//! Adds up a student's mark: tests, manual marks, penalty, correction and bonus.

use std::collections::{BTreeMap, BTreeSet};

use xtask::course::Points;

use super::Entry;
use super::decisions::{CriterionMark, Decided, Subject, Value};

use crate::rubric::{Penalty, Rubric};

/// A student's marks, on the instructor's scale.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marks {
    /// The points earned in the required steps.
    pub points: Points,
    /// The points earned in the bonus steps, before any cap.
    pub bonus_points: Points,
    /// `points`, converted to the scale.
    pub tests: Points,
    /// Each manual mark of the rubric, or `None` while it is still to be given.
    pub manual: BTreeMap<String, Option<Points>>,
    /// The names in `manual` that add to the bonus. They need not be given.
    pub manual_bonus: BTreeSet<String>,
    /// The part of `manual` that adds to the bonus, before any cap.
    pub bonus_by_hand: Points,
    /// The instructor's remarks on the manual marks.
    pub remarks: BTreeMap<String, String>,
    /// How each manual mark divides among its criteria, where it was given that way.
    pub criteria: BTreeMap<String, Vec<CriterionMark>>,
    /// The penalty that the instructor or the rule for lateness has set, even if it is 0.
    pub rule: Option<Penalty>,
    /// What `rule` takes off the mark.
    pub penalty: Points,
    /// What `rule` takes off the bonus.
    pub bonus_penalty: Points,
    /// Points added to the mark, or taken off if negative.
    pub correction: Points,
    /// Whether the instructor has set the mark, in place of all the rest.
    pub is_overridden: bool,
    /// The tests and the manual marks, before any penalty, correction or bonus.
    pub earned: Points,
    /// `earned` with the penalty and the correction, before it is kept within the scale.
    pub unclamped: Points,
    /// The mark, from 0 to the scale, without the bonus.
    pub mark: Points,
    /// What the bonus adds.
    pub bonus: Points,
}

impl Marks {
    /// Adds up the marks for `work`, if any. A penalty in `decided` replaces the `late` penalty.
    pub(super) fn new(
        work: Option<&Entry>,
        decided: Decided,
        late: Option<Penalty>,
        rubric: &Rubric,
    ) -> Self {
        let [points, bonus_points] =
            [false, true].map(|bonus| work.map_or(Points::ZERO, |entry| entry.points(bonus)));
        let tests = rubric.mark_for(points);
        let (mut manual, mut remarks, mut criteria) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for (name, &worth) in &rubric.manual {
            let subject = Subject::Manual(name.clone());
            manual.insert(
                name.clone(),
                decided
                    .get(&subject)
                    .and_then(|given| given.points_out_of(worth)),
            );
            let remark = decided.remark(&subject);
            remarks.extend((!remark.is_empty()).then(|| (name.clone(), remark)));
            let saved = decided.get(&subject).and_then(|given| given.saved.as_ref());
            // The parts no longer explain a mark that was rescaled, or edited in the file.
            let parts = saved.map(|saved| &saved.criteria).filter(|parts| {
                !parts.is_empty()
                    && manual[name] == Some(parts.iter().map(|part| part.points).sum())
            });
            criteria.extend(parts.map(|parts| (name.clone(), parts.clone())));
        }
        let bonus_by_hand = rubric
            .manual_bonus
            .iter()
            .filter_map(|name| manual[name])
            .sum();
        let earned = tests + manual.values().flatten().copied().sum() - bonus_by_hand;
        let bonus = (rubric.mark_for(bonus_points) + bonus_by_hand).min(rubric.bonus_cap);
        let rule = match decided.value(&Subject::Penalty) {
            Value::Penalty(penalty) => Some(*penalty),
            _ => late,
        };
        let penalty = rule.map_or(Points::ZERO, |rule| rule.of(earned));
        let bonus_penalty = match rule {
            Some(share @ Penalty::Percent(_)) => share.of(bonus),
            _ => Points::ZERO,
        };
        let correction = decided.points(&Subject::Correction).unwrap_or_default();
        let unclamped = earned - penalty + correction;
        let r#override = decided.points(&Subject::Override);
        let (mark, bonus) = match r#override {
            Some(mark) => (mark, Points::ZERO),
            None => (
                unclamped.clamp(Points::ZERO, rubric.scale),
                bonus - bonus_penalty,
            ),
        };
        Self {
            points,
            bonus_points,
            tests,
            manual,
            manual_bonus: rubric.manual_bonus.clone(),
            bonus_by_hand,
            remarks,
            criteria,
            rule,
            penalty,
            bonus_penalty,
            correction,
            is_overridden: r#override.is_some(),
            earned,
            unclamped,
            mark,
            bonus,
        }
    }

    /// The mark with its bonus, which may be above the scale.
    pub fn total(&self) -> Points {
        self.mark + self.bonus
    }

    /// Whether the manual mark `name` still has to be given.
    pub fn awaits(&self, name: &str) -> bool {
        !self.is_overridden
            && self.manual.get(name) == Some(&None)
            && !self.manual_bonus.contains(name)
    }
}
