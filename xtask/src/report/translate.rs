//! Puts what a track's tests say into the reader's language. Verdicts keep the tests' own words, so
//! they are the same in every language.

use user_text::translated;

use crate::verdict::{Cause, Moment, Outcome, Scene, Statement, TestResult, Trace};

/// `test`, ready to be shown.
pub fn test(test: &TestResult) -> TestResult {
    let mut test = test.clone();
    test.rule.iter_mut().for_each(statement);
    if let Outcome::Failed(failure) = &mut test.outcome {
        match &mut failure.cause {
            Cause::Mismatch { expected, actual } => {
                let shown = (translated(expected), translated(actual));
                // A difference must stay in sight.
                if shown.0 != shown.1 {
                    (*expected, *actual) = shown;
                }
            }
            Cause::NotWritten(text) | Cause::Panicked(text) => *text = translated(text),
            _ => {}
        }
    }
    test
}

/// `scene`, ready to be shown.
pub fn scene(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    scene.result = test(&scene.result);
    for moment in &mut scene.moments {
        match moment {
            Moment::Told(Trace::Rule(rule)) => statement(rule),
            Moment::Told(Trace::Frame { label, text }) => {
                (*label, *text) = (translated(label), translated(text));
            }
            Moment::Told(Trace::Result(text) | Trace::Held(text)) => *text = translated(text),
            Moment::Told(Trace::Cut) | Moment::Printed(_) => {}
        }
    }
    scene
}

pub fn statement(rule: &mut Statement) {
    rule.text = translated(&rule.text);
    rule.given = rule.given.as_deref().map(translated);
}
