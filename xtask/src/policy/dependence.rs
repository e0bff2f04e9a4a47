//! Detects a step that cannot be tested without the student's code in another step.

use anyhow::Result;

use super::{Policy, fallback::Fallback};
use crate::course::Step;
use crate::mix::{Mix, Version};
use crate::toolchain::Diagnostic;
use crate::verdict::{Doubt, Status, StepVerdict};

/// How a step that loses points depends on others.
#[derive(Debug, Default)]
pub(super) struct Dependence<'a> {
    /// The steps whose student code this step needs.
    pub steps: Vec<&'a Step>,
    /// Whether the step needs more than the items added to those steps. Its results then say
    /// nothing about its own code.
    pub is_blocking: bool,
}

impl<'a> Policy<'a, '_> {
    /// Finds the steps that the verdict's step depends on. Call this after trying every mix.
    pub(super) fn dependence(&mut self, verdict: &StepVerdict) -> Result<Dependence<'a>> {
        let step = self.step_of(verdict);
        if verdict.tests().next().is_none() {
            let steps = self.keeping_from_compiling(step)?;
            let is_blocking = !steps.is_empty();
            return Ok(Dependence { steps, is_blocking });
        }
        let cut = self.cut(step)?;
        let alone = self.mix(Fallback::Alone, step)?.unwrap_or(cut.clone());
        let trials = self.trials;
        let compiles = |mix: &Mix| anyhow::Ok(trials.compile(mix, &[])?.succeeded());
        if compiles(&cut)? || compiles(&alone)? {
            return Ok(Dependence::default());
        }
        let helped = |mix: &Mix| compiles(&trials.with_additions(mix, step)?);
        if helped(&cut)? || helped(&alone)? {
            // The mistake may be in an item added to another step, which has already lost points.
            let compiled = trials.compile(&cut, &[])?;
            let errors = compiled.compilation.errors();
            return Ok(Dependence {
                steps: errors
                    .filter_map(|e| trials.step_that_defines_missing(e, &cut))
                    .collect(),
                is_blocking: false,
            });
        }
        let mut steps = Vec::new();
        for other in self.work.written() {
            let version = cut.version(other.number);
            let without = self.own_with(step).with(other.number, version);
            if version != Version::Student && !helped(&without)? {
                steps.push(other);
            }
        }
        let is_blocking = !steps.is_empty();
        Ok(Dependence { steps, is_blocking })
    }

    /// The other steps that cause all the compile errors in `step`. Empty if any error is its own.
    fn keeping_from_compiling(&self, step: &'a Step) -> Result<Vec<&'a Step>> {
        let (work, own) = (self.work, self.own_with_additions(step)?);
        let compiled = self.trials.compile(&own, &[])?;
        let errors = compiled.compilation.errors();
        let definers: Vec<_> = errors
            .map(|e| self.trials.step_that_defines_missing(e, &own))
            .collect();
        if let Some(definers) = definers.into_iter().collect() {
            return Ok(definers);
        }
        // The step may rely on a signature that the student changed in another step.
        let add = |mix: Mix, other: &&Step| mix.with(other.number, Version::Student);
        let all = work.written().iter().fold(self.own.clone(), add);
        let together = self.trials.compile(&all, &[])?;
        let is_in_it = |error: &Diagnostic| error.is_in(work.path(step));
        let hides_others = |error: &Diagnostic| is_in_it(error) || !error.is_about_types();
        let changed = together.broken_signatures.iter();
        let changed: Vec<_> = changed.map(|(other, _)| work.track.step(*other)).collect();
        let is_innocent = !together.compilation.errors().any(hides_others)
            && changed.iter().all(|other| other.number != step.number);
        Ok(if is_innocent { changed } else { Vec::new() })
    }
}

/// Drops each "depends on" doubt whose step turned out to pass, since the mistake then costs points
/// only once. Blocked steps keep their doubts.
pub fn settle(verdicts: &mut [StepVerdict]) {
    let passed = verdicts.iter().filter(|v| v.status == Status::Passed);
    let passed: Vec<_> = passed.map(|verdict| verdict.step.clone()).collect();
    for verdict in verdicts.iter_mut().filter(|v| v.status != Status::Blocked) {
        let is_settled =
            |doubt: &Doubt| matches!(doubt, Doubt::DependsOn { step } if passed.contains(step));
        verdict.doubts.retain(|doubt| !is_settled(doubt));
    }
}
