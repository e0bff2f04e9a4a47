//! The fallback mixes, in which a step is tried after it fails with the student's other files. They
//! replace some of those files with stubs (starting files) or references (model answers).
//!
//! No fallback has the reference of a later step, so the step cannot borrow code from one.

use std::cmp::Ordering;

use anyhow::Result;

use super::{Policy, Work};
use crate::course::Step;
use crate::mix::{Mix, Version};

/// A rule for choosing the other steps' versions.
#[derive(Debug, Clone, Copy)]
pub enum Fallback {
    /// The student's own game, with the reference for each earlier step that does not pass. All the
    /// steps that one mistake breaks share this mix.
    Repaired,
    /// Like `Repaired`, with stubs for the later steps.
    Cut,
    /// The reference for every earlier step that has one, and stubs for the later ones.
    Alone,
}

impl Fallback {
    pub const IN_ORDER: [Self; 3] = [Self::Repaired, Self::Cut, Self::Alone];
}

/// The student's `step`, stubs after it, and `earlier(other)` for each step before it.
pub fn ending_at(work: &Work, step: &Step, earlier: impl Fn(&Step) -> Version) -> Mix {
    Mix::new(work.track, |other| match other.number.cmp(&step.number) {
        Ordering::Less => earlier(other),
        Ordering::Equal => Version::Student,
        Ordering::Greater => Version::Stub,
    })
}

/// The mix for [`Fallback::Alone`], if every earlier step has a reference.
pub fn on_references(work: &Work, step: &Step) -> Option<Mix> {
    let mut earlier = work.track.before(step).iter();
    let has_all = !work.references.is_empty() && earlier.all(|other| work.has_reference(other));
    has_all.then(|| ending_at(work, step, |_| Version::Reference))
}

/// A guess at the mix for [`Fallback::Cut`], which assumes that every written earlier step passes.
pub fn likely_cut(work: &Work, step: &Step) -> Mix {
    ending_at(work, step, |other| {
        if work.is_written(other) {
            Version::Student
        } else {
            work.stand_in(other)
        }
    })
}

impl<'a> Policy<'a, '_> {
    /// The mix for `fallback`, or `None` for `Repaired` if the kit has no references.
    pub(super) fn mix(&mut self, fallback: Fallback, step: &'a Step) -> Result<Option<Mix>> {
        let work = self.work;
        Ok(match fallback {
            Fallback::Repaired if work.references.is_empty() => None,
            Fallback::Repaired => {
                let own = self.own_without_runaways();
                let repair = |mix: Mix, other: &&Step| mix.with(other.number, Version::Reference);
                let repaired = self.replaceable_before(step)?.iter().fold(own, repair);
                Some(repaired.with(step.number, Version::Student))
            }
            Fallback::Cut => {
                // A step that fails when the others are repaired is nearly always wrong itself, so
                // `Alone` will be needed too.
                if let Some(alone) = on_references(work, step) {
                    self.trials.prefetch(alone, step);
                }
                Some(self.cut(step)?)
            }
            Fallback::Alone => {
                let own = self.own_without_runaways();
                Some(ending_at(work, step, |other| match work.stand_in(other) {
                    Version::Stub => own.version(other.number),
                    reference => reference,
                }))
            }
        })
    }

    /// The mix for [`Fallback::Cut`].
    pub(super) fn cut(&mut self, step: &'a Step) -> Result<Mix> {
        let (work, own) = (self.work, self.own_without_runaways());
        let mut in_doubt: Vec<&Step> = work.track.before(step).iter().collect();
        // A student's file with no reference to replace it stays, whether it passes or not.
        in_doubt.retain(|other| {
            work.has_reference(other) || own.version(other.number) != Version::Student
        });
        let failing = self.not_passing(step, &in_doubt)?;
        Ok(ending_at(work, step, |other| {
            if failing.iter().all(|failed| failed.number != other.number) {
                Version::Student
            } else {
                work.stand_in(other)
            }
        }))
    }

    /// The steps before `step` that do not pass, and have a reference.
    fn replaceable_before(&mut self, step: &Step) -> Result<Vec<&'a Step>> {
        let mut earlier: Vec<&Step> = self.work.track.before(step).iter().collect();
        earlier.retain(|other| self.work.has_reference(other));
        self.not_passing(step, &earlier)
    }
}
