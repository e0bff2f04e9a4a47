//! Decides which mixes to try, which step is to blame, and each step's status.
//!
//! A mix chooses, for each step, the student's file, the stub (starting file) or the reference
//! (model answer). The student's own game is the mix with as many of their files as compile.
//!
//! A question is earned if its tests pass in the student's own game, or else in one of the
//! [`Fallback`]s, which are tried in order and only as far as needed. The policy touches no file
//! and starts no program: all its facts come through [`Trials`].

mod blame;
mod dependence;
mod fallback;
mod own;
mod passing;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;

pub use dependence::settle;
pub use own::largest_that_compiles;

use crate::course::{KitPath, Step, StepNumber, Track};
use crate::mix::{Mix, Version};
use crate::source::Answer;
use crate::toolchain::{Abort, Diagnostic};
use crate::verdict::{Compiled, Doubt, QuestionVerdict, Status, StepRun, StepVerdict};
use fallback::Fallback;

/// The builds and test runs that the policy can ask for. The methods with a default body are only
/// hints, and change no verdict.
pub trait Trials<'a> {
    /// Compiles `mix`. The tests of `peers` will probably be wanted in it next.
    fn compile(&self, mix: &Mix, peers: &[&'a Step]) -> Result<Arc<Compiled>>;

    /// Runs the tests of `step` in `mix`. The tests of `peers` will probably be wanted too.
    fn test(&self, mix: &Mix, step: &'a Step, peers: &[&'a Step]) -> Result<Arc<StepRun>>;

    /// `mix`, with each stub or reference keeping the student's added items that other files use.
    fn with_additions(&self, mix: &Mix, step: &'a Step) -> Result<Mix>;

    /// The step that `mix` replaces and to which the student added the name that `error` cannot
    /// find.
    fn step_that_defines_missing(&self, error: &Diagnostic, mix: &Mix) -> Option<&'a Step>;

    /// What [`Self::test`] would give, if that is known without a build.
    fn stored(&self, _mix: &Mix, _step: &'a Step) -> Option<StepRun> {
        None
    }

    /// Whether the file of `step` could exhaust the compiler's limits.
    fn may_be_heavy(&self, _step: &Step) -> bool {
        false
    }

    /// Hints that the tests of `step` in `mix` will soon be wanted, and could start on another
    /// core.
    fn prefetch(&self, _mix: Mix, _step: &'a Step) {}

    /// Like [`Self::prefetch`], for tests that are wanted only if `step` fails in the own game.
    fn prefetch_if_failing(&self, _mix: Mix, _step: &'a Step) {}

    /// Reports that the step has just failed in `own`, before the fallbacks decide its verdict.
    fn first_result(&self, _verdict: &StepVerdict, _own: &Mix) {}
}

/// What is known of a student's work before anything is compiled.
#[derive(Debug)]
pub struct Work<'a> {
    pub track: &'a Track,
    /// For each step, the path and the classification of the student's file.
    pub answers: Vec<(KitPath, Answer)>,
    /// The steps whose reference is available: all of them or, in a hand-out, only the past ones.
    pub references: Vec<StepNumber>,
}

impl<'a> Work<'a> {
    /// Whether the file of `step` is an attempt, to be given to the compiler.
    pub fn is_written(&self, step: &Step) -> bool {
        self.answers[step.number.index()].1 == Answer::Written
    }

    /// The steps for which [`Self::is_written`] holds.
    pub fn written(&self) -> Vec<&'a Step> {
        let steps = self.track.steps.iter();
        steps.filter(|step| self.is_written(step)).collect()
    }

    /// Whether the file of `step` has readable student code, even if the file is refused.
    pub fn has_code(&self, step: &Step) -> bool {
        self.answers[step.number.index()].1.has_code()
    }

    /// The verdict on `step` before any test. It is final unless the step is written.
    pub fn untested(&self, step: &'a Step) -> StepVerdict {
        let (path, answer) = &self.answers[step.number.index()];
        StepVerdict::untested(step, path, answer)
    }

    /// Whether a reference can stand in for `step`.
    pub fn has_reference(&self, step: &Step) -> bool {
        self.references.contains(&step.number)
    }

    /// The version that replaces `step` if it does not pass.
    pub fn stand_in(&self, step: &Step) -> Version {
        if self.has_reference(step) {
            Version::Reference
        } else {
            Version::Stub
        }
    }

    fn path(&self, step: &Step) -> &KitPath {
        &self.answers[step.number.index()].0
    }
}

/// Decides the verdicts on one student's work.
pub struct Policy<'a, 'p> {
    work: &'p Work<'a>,
    trials: &'p dyn Trials<'a>,
    /// The written steps that we were asked about.
    scope: Vec<&'a Step>,
    /// As many of the student's files as compile together, and stubs for the rest.
    own: Mix,
    verdicts: HashMap<StepNumber, StepVerdict>,
    /// Steps outside the scope that are known to pass.
    passing: HashSet<StepNumber>,
    /// Steps whose code was stopped at a limit. Left in a mix, they would cost each step a timeout.
    runaways: HashSet<StepNumber>,
}

impl<'a, 'p> Policy<'a, 'p> {
    /// Finds the student's own game, for the verdicts on `scope`.
    pub fn new(work: &'p Work<'a>, scope: &'a [Step], trials: &'p dyn Trials<'a>) -> Result<Self> {
        let scope: Vec<&Step> = scope.iter().filter(|step| work.is_written(step)).collect();
        for &step in &scope {
            if let Some(alone) = fallback::on_references(work, step) {
                trials.prefetch_if_failing(alone, step);
            }
            if work
                .written()
                .iter()
                .any(|later| later.number > step.number)
            {
                trials.prefetch_if_failing(fallback::likely_cut(work, step), step);
            }
        }
        let stubs = Mix::new(work.track, |_| Version::Stub);
        Ok(Self {
            own: largest_that_compiles(work, trials, &stubs, &work.written(), &scope)?,
            work,
            trials,
            scope,
            verdicts: HashMap::new(),
            passing: HashSet::new(),
            runaways: HashSet::new(),
        })
    }

    /// The student's own game plus their `step`, keeping their additions to the files that do not
    /// compile. Errors that remain in `step` are then likely to be its own.
    pub fn own_with_additions(&self, step: &'a Step) -> Result<Mix> {
        let own = self.own_with(step);
        if own == self.own {
            return Ok(own);
        }
        self.trials.with_additions(&own, step)
    }

    fn step_of(&self, verdict: &StepVerdict) -> &'a Step {
        self.work.track.step_of(&verdict.step)
    }

    fn own_with(&self, step: &Step) -> Mix {
        self.own.with(step.number, Version::Student)
    }

    /// The tests, status and blame of `step`. Ask for steps in the track's order.
    pub fn verdict(&mut self, step: &'a Step) -> Result<StepVerdict> {
        if let Some(known) = self.verdicts.get(&step.number) {
            return Ok(known.clone());
        }
        let mut verdict = self.work.untested(step);
        if self.work.is_written(step) {
            if !self.is_too_heavy(step)? {
                self.try_mixes(&mut verdict)?;
            }
            self.set_status(&mut verdict)?;
        }
        if verdict.questions.iter().any(QuestionVerdict::ran_away) {
            self.runaways.insert(step.number);
        }
        self.verdicts.insert(step.number, verdict.clone());
        Ok(verdict)
    }

    /// Whether `step` exhausts the compiler's limits. Each further mix would be just as slow.
    fn is_too_heavy(&self, step: &Step) -> Result<bool> {
        let own = self.own_with(step);
        Ok(own != self.own
            && self.trials.compile(&own, &[])?.compilation.abort == Some(Abort::TooHeavy))
    }

    fn try_mixes(&mut self, verdict: &mut StepVerdict) -> Result<()> {
        let step = self.step_of(verdict);
        let own = self.own_without_runaways();
        let peers = self.peers(step, &own, |_| true);
        self.attempt(verdict, &own, &peers)?;
        if verdict.is_complete() {
            return Ok(());
        }
        if self.is_in_scope(step) {
            self.trials.first_result(verdict, &self.own_with(step));
        }

        let in_own_game = verdict.questions.clone();
        let mut tried = vec![own.clone()];
        for fallback in Fallback::IN_ORDER {
            let Some(plain) = self.mix(fallback, step)? else {
                continue;
            };
            for keeps_additions in [false, true] {
                let mix = if keeps_additions {
                    self.trials.with_additions(&plain, step)?
                } else {
                    plain.clone()
                };
                if !tried.contains(&mix) {
                    self.attempt_fallback(verdict, &mix, &own, &in_own_game)?;
                    tried.push(mix);
                }
                if verdict.is_complete() {
                    return Ok(());
                }
            }
        }
        if verdict.tests().next().is_none() {
            // No test has run. The step may compile only with a runaway's file, so put those back.
            self.attempt(verdict, &self.own, &[])?;
        }
        Ok(())
    }

    /// Tries the fallback `mix`. For each question newly earned there, finds the step that made it
    /// fail in `own`, where the results were `in_own_game`.
    fn attempt_fallback(
        &mut self,
        verdict: &mut StepVerdict,
        mix: &Mix,
        own: &Mix,
        in_own_game: &[QuestionVerdict],
    ) -> Result<()> {
        let step = self.step_of(verdict);
        let is_replaced = |need: &StepNumber| mix.version(*need) != own.version(*need);
        let peers = self.peers(step, mix, |later| later.needs.iter().any(is_replaced));
        for index in self.attempt(verdict, mix, &peers)? {
            let lost = &in_own_game[index];
            if let Some(culprit) = self.culprit(step, index, lost, mix, &peers)? {
                if lost.ran_away() {
                    self.runaways.insert(culprit.number);
                }
                verdict.held_back_by.push(culprit.id.clone());
            }
        }
        Ok(())
    }

    /// Runs the tests in `mix`, and returns the indices of the newly earned questions. A question
    /// that still fails keeps its latest failure, which depends least on other steps.
    fn attempt(
        &self,
        verdict: &mut StepVerdict,
        mix: &Mix,
        peers: &[&'a Step],
    ) -> Result<Vec<usize>> {
        let results = self.results(mix, self.step_of(verdict), peers)?;
        let mut earned = Vec::new();
        for (index, result) in results.into_iter().enumerate() {
            // Never retry a flaky question: that would only give it more chances to pass by luck.
            if !verdict.questions[index].is_earned() && !verdict.questions[index].is_unsteady() {
                if result.is_earned() {
                    earned.push(index);
                }
                verdict.questions[index] = QuestionVerdict {
                    decided_in: Some(mix.clone()),
                    ..result
                };
            }
        }
        Ok(earned)
    }

    /// The results of the student's `step` in `mix`. Empty if `mix` lacks it or does not compile.
    fn results(
        &self,
        mix: &Mix,
        step: &'a Step,
        peers: &[&'a Step],
    ) -> Result<Vec<QuestionVerdict>> {
        if mix.version(step.number) != Version::Student {
            return Ok(Vec::new());
        }
        Ok(self.trials.test(mix, step, peers)?.questions(step))
    }

    /// The later steps in scope that will probably be tested in `mix` too, and can share its build.
    fn peers(&self, step: &Step, mix: &Mix, is_likely: impl Fn(&Step) -> bool) -> Vec<&'a Step> {
        let mut peers = self.scope.clone();
        peers.retain(|other| {
            self.is_in_scope(step)
                && other.number > step.number
                && mix.version(other.number) == Version::Student
                && is_likely(other)
        });
        peers
    }

    fn is_in_scope(&self, step: &Step) -> bool {
        self.scope.iter().any(|asked| asked.number == step.number)
    }

    fn own_without_runaways(&self) -> Mix {
        let stub = |mix: Mix, &step| mix.with(step, Version::Stub);
        self.runaways.iter().fold(self.own.clone(), stub)
    }

    /// The status of a step that loses points. Also records the steps that may be the cause.
    fn status_of_loss(&mut self, verdict: &mut StepVerdict) -> Result<Status> {
        let mut dependence = self.dependence(verdict)?;
        dependence.steps.sort_by_key(|step| step.number);
        dependence.steps.dedup_by_key(|step| step.number);
        let ids = dependence.steps.iter().map(|step| step.id.clone());
        verdict.doubts = ids.map(|step| Doubt::DependsOn { step }).collect();

        let blockers = if dependence.is_blocking {
            dependence.steps
        } else if verdict.tests().next().is_none() {
            return Ok(Status::CompileError);
        } else {
            self.blockers(self.step_of(verdict))?
        };
        if blockers.is_empty() {
            return Ok(Status::Failed);
        }
        verdict.held_back_by = blockers.iter().map(|step| step.id.clone()).collect();
        Ok(Status::Blocked)
    }

    fn set_status(&mut self, verdict: &mut StepVerdict) -> Result<()> {
        verdict.status = if verdict.is_complete() {
            Status::Passed
        } else {
            self.status_of_loss(verdict)?
        };
        let track = self.work.track;
        verdict
            .held_back_by
            .sort_by_key(|id| track.step_of(id).number);
        verdict.held_back_by.dedup();
        Ok(())
    }
}
