//! A step's verdict in serialisable form, to send to another process or keep for a later run.

use serde::{Deserialize, Serialize};

use super::{
    Cause, Doubt, Fault, NotFound, Outcome, QuestionVerdict, Status, StepVerdict, TestResult,
};
use crate::course::{KitPath, Step, StepNumber, Track};
use crate::toolchain::{Abort, Diagnostic};

/// How many of a step's warnings are kept, and how many of its errors.
const MOST_WARNINGS: usize = 5;
const MOST_ERRORS: usize = 50;

/// A [`StepVerdict`] that borrows nothing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StoredVerdict {
    file: KitPath,
    status: Status,
    fault: Option<Fault>,
    questions: Vec<Vec<TestResult>>,
    diagnostics: Vec<Diagnostic>,
    #[serde(default)]
    not_found: Vec<NotFound>,
    held_back_by: Vec<StepNumber>,
    doubts: Vec<Doubt>,
}

impl StoredVerdict {
    /// Copies `verdict`, truncating each text that a student's code can make long. One character
    /// more than `most_characters` is kept, so that a report can tell that the text was longer.
    pub fn new(verdict: StepVerdict, most_characters: usize) -> Self {
        let mut stored = Self {
            file: verdict.file,
            status: verdict.status,
            fault: verdict.fault,
            questions: verdict.questions.into_iter().map(|q| q.tests).collect(),
            diagnostics: verdict.diagnostics,
            not_found: verdict.not_found,
            held_back_by: verdict.held_back_by.iter().map(|s| s.number).collect(),
            doubts: verdict.doubts,
        };
        stored.diagnostics.truncate(MOST_WARNINGS);
        stored.not_found.truncate(MOST_WARNINGS);
        if let Some(Fault::Errors(errors)) = &mut stored.fault {
            errors.truncate(MOST_ERRORS);
        }
        for text in stored.texts() {
            *text = user_text::cut(text, most_characters + 1, "");
        }
        stored
    }

    /// Rebuilds the verdict. `step` and `track` must be those that it was made for.
    pub fn restore<'a>(self, track: &'a Track, step: &'a Step) -> StepVerdict<'a> {
        let is_culprit = |other: &&Step| self.held_back_by.contains(&other.number);
        let held_back_by = track.steps.iter().filter(is_culprit).collect();
        let questions = step.questions.iter().zip(self.questions);
        StepVerdict {
            step,
            file: self.file,
            status: self.status,
            fault: self.fault,
            questions: questions
                .map(|(question, tests)| QuestionVerdict::new(question, tests))
                .collect(),
            diagnostics: self.diagnostics,
            not_found: self.not_found,
            held_back_by,
            doubts: self.doubts,
        }
    }

    /// Whether a busy machine could have cost the step a point.
    pub fn may_be_the_machine(&self) -> bool {
        let mut failures = self
            .questions
            .iter()
            .flatten()
            .filter_map(TestResult::failure);
        matches!(
            self.fault,
            Some(Fault::Aborted(Abort::Crashed | Abort::TooHeavy))
        ) || failures.any(|failure| failure.cause.may_be_the_machine())
    }

    fn texts(&mut self) -> Vec<&mut String> {
        let mut texts: Vec<_> = self.diagnostics.iter_mut().map(|d| &mut d.text).collect();
        if let Some(Fault::Errors(errors)) = &mut self.fault {
            texts.extend(errors.iter_mut().map(|error| &mut error.text));
        }
        for test in self.questions.iter_mut().flatten() {
            texts.push(&mut test.printed);
            texts.extend(test.rule.iter_mut().flat_map(|rule| &mut rule.given));
            if let Outcome::Failed(failure) = &mut test.outcome {
                match &mut failure.cause {
                    Cause::Mismatch { expected, actual } => texts.extend([expected, actual]),
                    Cause::NotWritten(text) | Cause::Panicked(text) => texts.push(text),
                    _ => {}
                }
            }
        }
        texts
    }
}
