//! Raises doubts: notes that ask a person to look at a step, and that change no points. Also
//! refuses a step that calls the library's version of what it should implement.

use anyhow::Result;

use super::Judge;
use crate::course::KitPath;
use crate::mix::Mix;
use crate::source::{self, Answer, Reason, Refusal};
use crate::toolchain::Location;
use crate::verdict::{Cause, Doubt, StepVerdict, TestResult};

/// The error messages when the sandbox refuses a file, a system call or a thread.
const REFUSALS: [&str; 4] = [
    "Permission denied",
    "Operation not permitted",
    "Function not implemented",
    "failed to spawn thread",
];
/// The signals for the sandbox's limits on a file's size and on processor time.
const LIMIT_SIGNALS: [&str; 2] = ["SIGXFSZ", "SIGXCPU"];

/// Refuses a step that uses the library's version of its answer. If the use is in another file that
/// the step calls, only adds a doubt. `own` is the mix of the student's own files.
pub fn of_the_library(verdict: &mut StepVerdict, judge: &Judge, own: &Mix) -> Result<()> {
    for (name, at) in library_uses(verdict, judge, own)? {
        if at.file == verdict.file {
            let refusal = Answer::Refused(Refusal {
                construct: name,
                reason: Reason::Library,
                line: at.line,
            });
            *verdict = StepVerdict::untested(judge.step_of(verdict), &at.file, &refusal);
            break;
        }
        verdict.doubts.push(Doubt::Library { name, at });
    }
    Ok(())
}

/// Adds the doubts that come from the step's text and from its tests.
pub fn of_code_and_runs(verdict: &mut StepVerdict, judge: &Judge) {
    let (step, files) = (judge.step_of(verdict), judge.files());
    let uses = |file: &KitPath, text: &str| {
        let found = source::outside_uses(text).into_iter();
        Vec::from_iter(found.map(|(name, line)| (name, Location::new(file, line))))
    };
    let mut outside = uses(&verdict.file, files.of(step.number).answer());
    if let Some((file, text)) = files.helpers.as_ref().zip(files.edited_helpers())
        && judge.helpers.answer.has_code()
        && files.uses_helpers(step)
    {
        outside.extend(uses(&file.path, text));
    }
    let is_explained = |test: &TestResult| {
        let failure = test.failure();
        failure.is_some_and(|found| !outside.is_empty() || is_refusal(&found.cause))
    };
    if judge.options().sandbox.is_some() && verdict.tests().any(is_explained) {
        verdict.doubts.push(Doubt::Confinement);
    }
    if verdict.tests().any(|test| test.is_unsteady) {
        verdict.doubts.push(Doubt::RunsDisagree);
    }
    for (name, at) in outside {
        verdict.doubts.push(Doubt::Outside { name, at });
    }
}

fn is_refusal(cause: &Cause) -> bool {
    match cause {
        Cause::Panicked(message) => REFUSALS.iter().any(|words| message.contains(words)),
        Cause::Crashed(status) => LIMIT_SIGNALS.iter().any(|name| status.contains(name)),
        _ => false,
    }
}

/// The uses of refused library names that the step's code can reach. Only the compiler can tell the
/// library's `sort` from a student's: with the name misspelt everywhere, only the student's still
/// resolves.
fn library_uses(
    verdict: &StepVerdict,
    judge: &Judge,
    own: &Mix,
) -> Result<Vec<(String, Location)>> {
    let (step, files) = (judge.step_of(verdict), judge.files());
    if step.refuses.is_empty() || verdict.tests().next().is_none() {
        return Ok(Vec::new());
    }
    // Choose the helpers before misspelling, or a helper with such an error would just be dropped.
    let own = &judge.helped(own)?;
    let mut masked = own.clone();
    masked.masked = Some(step.number);
    if files.texts_in(&masked) == files.texts_in(own) {
        return Ok(Vec::new());
    }
    let mut uses = Vec::new();
    let compiled = judge
        .results
        .compile(&masked, &[], &judge.options().cancel)?;
    for error in compiled.compilation.errors() {
        if let Some(name) = error.missing_name().and_then(|name| name.strip_suffix('_'))
            && step.refuses.iter().any(|refused| refused == name)
            && let Some(at) = &error.at
        {
            let at = files.place_of_addition(own, at).unwrap_or(at.clone());
            uses.push((name.to_string(), at));
        }
    }
    uses.dedup();
    Ok(uses)
}
