//! Chooses the step that the student should work on.

use super::TrackReport;
use crate::verdict::{Cause, Status, StepVerdict};

/// A step that is wrong, or else the next one to start. Required steps come before bonus steps,
/// and a track under way before a new one.
pub fn next_step<'r, 'a>(tracks: &'r [TrackReport<'a>]) -> Option<&'r StepVerdict<'a>> {
    let steps = tracks
        .iter()
        .flat_map(|track| track.steps.iter().map(move |verdict| (track, verdict)));
    let open = steps.filter(|(_, verdict)| verdict.status != Status::Passed);
    let first = open.min_by_key(|(track, verdict)| {
        let cause = verdict.main_failure().map(|failure| &failure.cause);
        (
            !verdict.is_wrong(),
            verdict.is_wrong() && matches!(cause, Some(Cause::NotWritten(_))),
            verdict.step.bonus,
            !track.is_started(),
        )
    });
    first.map(|(_, verdict)| verdict)
}
