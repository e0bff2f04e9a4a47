//! Adds to a verdict what the student needs to act on it: errors, warnings and lines.

use anyhow::{Result, bail};

use super::{Cause, Fault, Outcome, Status, StepVerdict};
use crate::course::Step;
use crate::source;
use crate::swap::{Build, Mix, Suite, TrackFiles, Version, Workshop};
use crate::toolchain::{Diagnostic, Location};

/// Completes a verdict whose tests and status are known. `own` is a mix that compiles.
pub fn complete(verdict: &mut StepVerdict, workshop: &Workshop, own: &Mix) -> Result<()> {
    // Only student files and stubs are in this build, so its messages quote no reference.
    let build = workshop.library(&own.with(verdict.step.number, Version::Student))?;
    if verdict.status == Status::CompileError {
        verdict.fault = Some(fault(verdict, workshop, &build)?);
    } else {
        // There are errors among these if the file compiles alone, but not in the student's game.
        let all = build.compilation.diagnostics.iter();
        let about_file = all.filter(|found| found.is_in(&verdict.file));
        verdict.diagnostics = about_file.cloned().collect();
        point_at_lines(verdict, workshop.files);
    }
    Ok(())
}

fn fault(verdict: &StepVerdict, workshop: &Workshop, build: &Build) -> Result<Fault> {
    if build.compilation.succeeded() {
        return tests_fault(verdict.step, workshop, build);
    }
    let (inside, elsewhere): (Vec<Diagnostic>, Vec<Diagnostic>) =
        (build.compilation.errors().cloned()).partition(|error| error.is_in(&verdict.file));
    let broken = workshop.broken_promises(build, verdict.step);
    let mut items: Vec<String> = broken.iter().map(|promise| promise.item.clone()).collect();
    items.dedup();
    Ok(if !inside.is_empty() {
        Fault::Errors(inside)
    } else if !items.is_empty() {
        Fault::Signatures(items)
    } else {
        Fault::Errors(elsewhere)
    })
}

/// The file compiles and its tests do not. That is the student's doing only if they compile
/// against the stubs.
fn tests_fault(step: &Step, workshop: &Workshop, build: &Build) -> Result<Fault> {
    let files = workshop.files;
    let stubs = workshop.library(&Mix::new(files.track, |_| Version::Stub))?;
    let errors = |build: &Build, suite| -> Result<Vec<Diagnostic>> {
        let program = workshop.tests(build, suite, &[step])?;
        Ok(program.compilation.errors().cloned().collect())
    };
    if let Some(error) = errors(&stubs, Suite::Open)?.first() {
        bail!(
            "the tests of {} do not compile, even without your code. Were they edited by \
             accident? To put them back, {}.\n\n{}",
            step.id,
            files.remedy(&format!("tests/{}", files.track.name)),
            error.text
        );
    }
    let in_open_tests = errors(build, Suite::Open)?;
    if !in_open_tests.is_empty() || !files.has_hidden_tests(step) {
        return Ok(Fault::Errors(in_open_tests));
    }
    if let Some(error) = errors(&stubs, Suite::Hidden)?.first() {
        bail!(
            "the hidden tests of {} do not compile:\n\n{}",
            step.id,
            error.text
        );
    }
    Ok(Fault::HiddenTests)
}

/// A failure points at the student's line that panicked, or else at the function whose rule
/// was being checked.
pub fn point_at_lines(verdict: &mut StepVerdict, files: &TrackFiles) {
    let text = files.of(verdict.step.number).answer().text().unwrap_or("");
    let number = verdict.step.number;
    for test in verdict.questions.iter_mut().flat_map(|q| &mut q.tests) {
        let Outcome::Failed(failure) = &mut test.outcome else {
            continue;
        };
        let file = failure.at.as_ref().map(|at| &at.file);
        let mut steps = files.track.steps.iter();
        match steps.find(|step| Some(&files.of(step.number).answer_path) == file) {
            // That `todo!()` is the stub's, and may be long gone from the student's file.
            Some(later)
                if later.number > number && matches!(failure.cause, Cause::NotWritten(_)) =>
            {
                failure.cause = Cause::CallsLaterStep(later.id.clone());
            }
            Some(_) => continue,
            None => {}
        }
        let rule = test.rules.last();
        let line = rule.and_then(|rule| source::function_line(text, &rule.function));
        failure.at = Some(Location::new(&verdict.file, line.unwrap_or(1)));
    }
}
