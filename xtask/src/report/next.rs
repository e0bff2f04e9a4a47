//! Chooses the step that the student should work on.

use std::cmp::Reverse;

use super::TrackReport;
use crate::course::Step;
use crate::verdict::{Cause, Status, StepVerdict};

/// The track that the student is working on: the started track that was saved last.
pub fn current_track<'r, 'a>(tracks: &'r [TrackReport<'a>]) -> Option<&'r TrackReport<'a>> {
    let started = tracks.iter().filter(|track| track.is_started());
    started.min_by_key(|track| Reverse(track.last_saved.map(|(time, _)| time)))
}

/// A step that is wrong, or else the next one to start. Steps of the current track come first.
/// Required steps come before bonus steps, and a started track before a new one.
pub fn next_step<'r, 'a>(tracks: &'r [TrackReport<'a>]) -> Option<(&'a Step, &'r StepVerdict)> {
    let steps = tracks
        .iter()
        .flat_map(|track| track.verdicts().map(move |pair| (track, pair)));
    let current = current_track(tracks).map(|report| &report.track.name);
    let open = steps.filter(|(_, (_, verdict))| verdict.status != Status::Passed);
    let first = open.min_by_key(|(track, (step, verdict))| {
        let cause = verdict.main_failure().map(|failure| &failure.cause);
        (
            current != Some(&track.track.name),
            !verdict.is_wrong(),
            verdict.is_wrong() && matches!(cause, Some(Cause::NotWritten(_))),
            step.bonus,
            !track.is_started(),
        )
    });
    first.map(|(_, pair)| pair)
}
