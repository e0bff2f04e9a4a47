//! The document of `check --json`. Fields may be added; none is ever removed or renamed.

use serde::Serialize;

use super::{StepRecord, TrackReport, step_record};
use crate::course::{Points, TrackName};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    tracks: Vec<TrackEntry<'a>>,
    steps: Vec<StepRecord>,
}

#[derive(Serialize)]
struct TrackEntry<'a> {
    id: &'a TrackName,
    mark: Points,
    max_mark: Points,
    bonus: Points,
}

/// The verdicts as one JSON document.
pub fn json_report(tracks: &[TrackReport]) -> serde_json::Result<String> {
    let whole = tracks.iter().filter(|report| report.is_whole());
    let marks = whole.map(|report| TrackEntry {
        id: &report.track.name,
        mark: report.mark(),
        max_mark: report.track.required_points(),
        bonus: report.bonus(),
    });
    let document = Document {
        schema: SCHEMA,
        tracks: marks.collect(),
        steps: tracks
            .iter()
            .flat_map(|t| &t.steps)
            .map(step_record)
            .collect(),
    };
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}
