//! Names the other steps that a failure comes from.

use anyhow::Result;

use super::Policy;
use crate::course::Step;
use crate::mix::{Mix, Version};
use crate::verdict::{QuestionVerdict, Status};

impl<'a> Policy<'a, '_> {
    /// The step that makes question `index` of `step` fail in the student's own game, as `lost`,
    /// given that it passes in `passing`.
    pub(super) fn culprit(
        &self,
        step: &'a Step,
        index: usize,
        lost: &QuestionVerdict<'a>,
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
            named.any(|culprit| culprit.number == other.number)
        };
        // Each trial is a build, so the likeliest go first.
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

    /// The steps that a failing `step` waits for. It never waits for one that has a reference.
    pub(super) fn blockers(&mut self, step: &Step) -> Result<Vec<&'a Step>> {
        let track = self.work.track;
        let mut needs: Vec<&Step> = step.needs.iter().map(|&need| track.step(need)).collect();
        needs.retain(|need| !self.work.has_reference(need));
        let mut blockers = Vec::new();
        for need in self.not_passing(step, &needs)? {
            let theirs = self.verdict(need)?;
            match theirs.status {
                // It may well be right, so the student is sent to what it waits for.
                Status::Blocked => blockers.extend(theirs.held_back_by),
                _ => blockers.push(need),
            }
        }
        Ok(blockers)
    }
}
