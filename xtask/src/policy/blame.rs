//! Finds the other steps that cause a step's failure.

use anyhow::Result;

use super::Policy;
use crate::course::Step;
use crate::mix::{Mix, Version};
use crate::verdict::{QuestionVerdict, Status};

impl<'a> Policy<'a, '_> {
    /// The step to blame when question `index` of `step` passes in the mix `passing`, but fails in
    /// the student's own game with the results `lost`.
    pub(super) fn culprit(
        &self,
        step: &'a Step,
        index: usize,
        lost: &QuestionVerdict,
        passing: &Mix,
        peers: &[&'a Step],
    ) -> Result<Option<&'a Step>> {
        let own = self.own_without_runaways();
        let differs = |other: &&Step| {
            other.number != step.number
                && (own.version(other.number) != passing.version(other.number)
                    || passing.grafts.contains_key(&other.number))
        };
        let mut suspects: Vec<&Step> = self.work.track.steps.iter().filter(differs).collect();
        let panicked_at = lost.main_failure().and_then(|(_, f)| f.at.as_ref());
        let has_panicked = |other: &Step| panicked_at.is_some_and(|at| at.file == other.exercise());
        let is_named_already = |other: &Step| {
            let mut named = self.verdicts.values().flat_map(|v| &v.held_back_by);
            named.any(|culprit| *culprit == other.id)
        };
        // Each trial costs a build, so try the likeliest suspects first.
        suspects.sort_by_key(|other| (!has_panicked(other), !is_named_already(other)));
        for suspect in suspects {
            let version = own.version(suspect.number);
            if version == Version::Stub && has_panicked(suspect) {
                return Ok(Some(suspect));
            }
            let results = self.results(&passing.with(suspect.number, version), step, peers)?;
            if !results.get(index).is_some_and(QuestionVerdict::is_earned) {
                return Ok(Some(suspect));
            }
        }
        Ok(None)
    }

    /// The steps that block a failing `step`: those that it needs, that do not pass, and that have
    /// no model answer to stand in for them.
    pub(super) fn blockers(&mut self, step: &Step) -> Result<Vec<&'a Step>> {
        let track = self.work.track;
        let mut needs: Vec<&Step> = step.needs.iter().map(|&need| track.step(need)).collect();
        needs.retain(|need| !self.work.has_reference(need));
        let mut blockers = Vec::new();
        for need in self.not_passing(step, &needs)? {
            let theirs = self.verdict(need)?;
            match theirs.status {
                // A blocked step may be right, so name its blockers instead.
                Status::Blocked => {
                    blockers.extend(theirs.held_back_by.iter().map(|id| track.step_of(id)))
                }
                _ => blockers.push(need),
            }
        }
        Ok(blockers)
    }
}
