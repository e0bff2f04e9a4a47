//! The document of `check --json`. Fields may be added; none is ever removed or renamed.

use serde::Serialize;

use super::{TrackReport, wording};
use crate::course::{Points, StepId, TrackName};
use crate::toolchain::Location;
use crate::verdict::{Cause, Fault, Outcome, Status, StepVerdict, TestResult};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    tracks: Vec<TrackEntry<'a>>,
    steps: Vec<StepEntry<'a>>,
}

#[derive(Serialize)]
struct TrackEntry<'a> {
    id: &'a TrackName,
    mark: Points,
    max_mark: Points,
    bonus: Points,
}

#[derive(Serialize)]
struct StepEntry<'a> {
    id: &'a StepId,
    status: Status,
    bonus: bool,
    points: Points,
    max_points: Points,
    file: &'a str,
    message: Option<String>,
    warnings: Vec<&'a str>,
    held_back_by: Vec<&'a StepId>,
    questions: Vec<QuestionEntry<'a>>,
    tests: Vec<TestEntry<'a>>,
}

#[derive(Serialize)]
struct QuestionEntry<'a> {
    name: &'a str,
    points: Points,
    max_points: Points,
}

#[derive(Serialize)]
struct TestEntry<'a> {
    name: &'a str,
    question: &'a str,
    status: &'static str,
    message: Option<String>,
    location: Option<&'a Location>,
    output: &'a str,
}

/// The verdicts as one JSON document.
pub fn json_report(tracks: &[TrackReport]) -> serde_json::Result<String> {
    let whole = tracks.iter().filter(|report| report.is_whole());
    let marks = whole.map(|report| TrackEntry {
        id: &report.track.name,
        mark: report.mark(),
        max_mark: report.track.worth(false),
        bonus: report.bonus(),
    });
    let document = Document {
        schema: SCHEMA,
        tracks: marks.collect(),
        steps: tracks.iter().flat_map(|t| &t.steps).map(step).collect(),
    };
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

fn step<'a>(verdict: &'a StepVerdict) -> StepEntry<'a> {
    let questions = verdict.questions.iter();
    let tests = questions.clone().flat_map(|asked| {
        let name = &asked.question.name;
        asked.tests.iter().map(move |result| test(name, result))
    });
    let questions = questions.map(|asked| QuestionEntry {
        name: &asked.question.name,
        points: asked.points(),
        max_points: asked.question.points,
    });
    StepEntry {
        id: &verdict.step.id,
        status: verdict.status,
        bonus: verdict.step.bonus,
        points: verdict.points(),
        max_points: verdict.step.worth(),
        file: &verdict.file,
        message: (verdict.status != Status::Passed).then(|| step_message(verdict)),
        warnings: verdict
            .diagnostics
            .iter()
            .map(|d| d.text.as_str())
            .collect(),
        held_back_by: verdict.held_back_by.iter().map(|step| &step.id).collect(),
        questions: questions.collect(),
        tests: tests.collect(),
    }
}

fn step_message(verdict: &StepVerdict) -> String {
    let Some(fault) = &verdict.fault else {
        return wording::summary(verdict);
    };
    let mut lines = vec![wording::fault(fault, &verdict.file)];
    match fault {
        Fault::Errors(errors) => lines.extend(errors.iter().map(|error| error.text.clone())),
        Fault::Signatures(items) => lines.extend_from_slice(items),
        Fault::Missing | Fault::Empty | Fault::Refused(_) => {}
    }
    lines.join("\n")
}

fn test<'a>(question: &'a str, result: &'a TestResult) -> TestEntry<'a> {
    let failure = result.failure();
    TestEntry {
        name: &result.name,
        question,
        status: match result.outcome {
            Outcome::Passed => "passed",
            Outcome::Failed(_) => "failed",
            Outcome::Skipped => "skipped",
        },
        message: failure.map(|failure| test_message(result, &failure.cause)),
        location: failure.and_then(|failure| failure.at.as_ref()),
        output: &result.printed,
    }
}

fn test_message(result: &TestResult, cause: &Cause) -> String {
    let mut lines = vec![wording::headline(cause).to_string()];
    if let Some(rule) = result.rule() {
        lines.push(format!("rule: {}", rule.text));
        lines.extend(rule.given.iter().map(|given| format!("given: {given}")));
    }
    if let Cause::Mismatch { expected, actual } = cause {
        lines.push(format!("expected:\n{}", expected.trim_end_matches('\n')));
        lines.push(format!("actual:\n{}", actual.trim_end_matches('\n')));
    }
    lines.extend(wording::explanation(cause));
    lines.join("\n")
}
