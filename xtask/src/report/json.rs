//! Verdicts as JSON, for `check --json` and the instructor's `results.json`. Other programs read
//! these documents: fields may be added, but none is ever removed or renamed.

use serde::Serialize;

use super::layout::Label;
use super::{Score, TrackReport, plain, wording};
use crate::course::{KitPath, Points, StepId, TrackName};
use crate::toolchain::Location;
use crate::verdict::{Cause, Doubt, Outcome, Status, StepVerdict, TestResult};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    tracks: Vec<TrackJson<'a>>,
    steps: Vec<StepJson<'a>>,
}

#[derive(Serialize)]
struct TrackJson<'a> {
    id: &'a TrackName,
    mark: Points,
    max_mark: Points,
    bonus: Points,
}

/// A verdict with its points and its words. It is only ever written: nothing reads it back.
#[derive(Serialize)]
pub struct StepJson<'a> {
    id: &'a StepId,
    status: Status,
    bonus: bool,
    points: Points,
    max_points: Points,
    file: &'a KitPath,
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors_at: Vec<Location>,
    warnings: Vec<&'a str>,
    held_back_by: &'a [StepId],
    doubts: Vec<DoubtJson<'a>>,
    questions: Vec<QuestionJson<'a>>,
    tests: Vec<TestJson<'a>>,
}

#[derive(Serialize)]
struct DoubtJson<'a> {
    #[serde(flatten)]
    doubt: &'a Doubt,
    message: String,
}

#[derive(Serialize)]
struct QuestionJson<'a> {
    name: &'a str,
    points: Points,
    max_points: Points,
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: &'a str,
    question: &'a str,
    status: &'static str,
    rule: Option<&'a str>,
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<FailureJson<'a>>,
    location: Option<&'a Location>,
    output: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    headline: String,
    given: Option<&'a str>,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
    explanation: Option<String>,
}

/// The document of `check --json`.
pub fn json_report(tracks: &[TrackReport]) -> serde_json::Result<String> {
    let whole = tracks.iter().filter(|report| report.is_whole());
    let marks = whole.map(|report| TrackJson {
        id: &report.track.name,
        mark: report.mark(),
        max_mark: report.track.required_points(),
        bonus: report.bonus(),
    });
    let steps = tracks.iter().flat_map(TrackReport::verdicts);
    let steps = steps.map(|(step, verdict)| StepJson::new(verdict, &Score::of(step, verdict)));
    let document = Document {
        schema: SCHEMA,
        tracks: marks.collect(),
        steps: steps.collect(),
    };
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

impl<'a> StepJson<'a> {
    pub fn new(verdict: &'a StepVerdict, score: &Score) -> Self {
        let questions = verdict.questions.iter().zip(&score.questions);
        let questions = questions.map(|(asked, score)| QuestionJson {
            name: &asked.name,
            points: score.points,
            max_points: score.max_points,
        });
        let tests = (verdict.questions.iter()).flat_map(|asked| {
            asked
                .tests
                .iter()
                .map(|test| TestJson::new(&asked.name, test))
        });
        let doubts = verdict.doubts.iter().map(|doubt| DoubtJson {
            doubt,
            message: wording::doubt(doubt),
        });
        Self {
            id: &verdict.step,
            status: verdict.status,
            bonus: score.bonus,
            points: score.points(),
            max_points: score.max_points(),
            file: &verdict.file,
            message: (verdict.status != Status::Passed).then(|| plain::step_message(verdict)),
            errors_at: verdict.errors_at(),
            warnings: verdict
                .diagnostics
                .iter()
                .map(|found| &*found.text)
                .collect(),
            held_back_by: &verdict.held_back_by,
            doubts: doubts.collect(),
            questions: questions.collect(),
            tests: tests.collect(),
        }
    }
}

impl<'a> TestJson<'a> {
    fn new(question: &'a str, test: &'a TestResult) -> Self {
        let cause = test.failure().map(|failure| &failure.cause);
        // The output and the place have fields of their own.
        let is_in_message = |label| !matches!(label, Label::Printed | Label::Where);
        Self {
            name: &test.name,
            question,
            status: match test.outcome {
                Outcome::Passed => "passed",
                Outcome::Failed(_) => "failed",
                Outcome::Skipped => "skipped",
            },
            rule: test.rule.as_ref().map(|rule| &*rule.text),
            message: cause.map(|_| plain::test_message(test, is_in_message)),
            failure: cause.map(|cause| FailureJson::new(test, cause)),
            location: test.failed_at(),
            output: &test.printed,
            hidden: test.is_hidden,
        }
    }
}

impl<'a> FailureJson<'a> {
    fn new(test: &'a TestResult, cause: &'a Cause) -> Self {
        let (expected, actual) = match cause {
            Cause::Mismatch { expected, actual } => (Some(&**expected), Some(&**actual)),
            _ => (None, None),
        };
        Self {
            headline: wording::headline(cause),
            given: test.rule.as_ref().and_then(|rule| rule.given.as_deref()),
            expected,
            actual,
            explanation: wording::explanation(cause),
        }
    }
}
