//! Finds out which earlier steps pass, with as few builds as possible. A step that fails needs to know
//! this, since an earlier one may be the cause.

use anyhow::Result;

use super::{Policy, fallback};
use crate::course::Step;
use crate::mix::Version;
use crate::verdict::{QuestionVerdict, Status};

impl<'a> Policy<'a, '_> {
    /// The steps of `earlier` that do not pass. All must come before `step`.
    pub(super) fn not_passing(
        &mut self,
        step: &Step,
        earlier: &[&'a Step],
    ) -> Result<Vec<&'a Step>> {
        self.recall_passes(earlier)?;
        // We need only know whether these steps pass, not their verdicts. So try them first without
        // `step`: those results stay cached while the student edits `step`.
        let own = self.own_without_runaways();
        let before = fallback::ending_at(self.work, step, |other| own.version(other.number));
        let mut before = before.with(step.number, Version::Stub);
        let mut unknown = earlier.to_vec();
        unknown.retain(|other| self.is_unknown(other));
        let mut failing = Vec::new();
        for &other in earlier {
            if self.is_unknown(other) {
                let results = self.results(&before, other, &unknown)?;
                if is_a_pass(&results) {
                    self.passing.insert(other.number);
                }
            }
            if !self.passing.contains(&other.number)
                && self.verdict(other)?.status != Status::Passed
            {
                failing.push(other);
                if self.work.has_reference(other) || self.runaways.contains(&other.number) {
                    before = before.with(other.number, self.work.stand_in(other));
                }
            }
        }
        Ok(failing)
    }

    /// Notes each of `steps` as passing, up to the first that has no stored pass with stubs after it.
    /// That mix was the whole game of a student who did the steps in order.
    fn recall_passes(&mut self, steps: &[&'a Step]) -> Result<()> {
        for &step in steps {
            if self.is_unknown(step) {
                let cut = self.cut(step)?;
                let stored = self.trials.stored(&cut, step);
                if !stored.is_some_and(|run| is_a_pass(&run.questions(step))) {
                    break;
                }
                self.passing.insert(step.number);
            }
        }
        Ok(())
    }

    fn is_unknown(&self, step: &Step) -> bool {
        self.work.is_written(step)
            && !self.verdicts.contains_key(&step.number)
            && !self.passing.contains(&step.number)
    }
}

/// Whether the tests ran, and earned every question.
fn is_a_pass(results: &[QuestionVerdict]) -> bool {
    !results.is_empty() && results.iter().all(QuestionVerdict::is_earned)
}
