//! Adds to a step's verdict what the student needs to act on it: errors, warnings and lines.

use anyhow::Result;

use super::Judge;
use crate::course::Step;
use crate::mix::{Mix, StepFiles, TrackFiles, Version};
use crate::source;
use crate::toolchain::{Compilation, Diagnostic, Location};
use crate::verdict::{
    Cause, Compiled, Fault, KitFault, Outcome, Status, StepRun, StepVerdict, Suite,
};

/// Completes a verdict whose tests and status are known. `own` is the mix of the student's files,
/// this step included. It has no model answer, so the compiler's messages cannot quote one.
pub fn complete(verdict: &mut StepVerdict, judge: &Judge, own: &Mix) -> Result<()> {
    let compiled = judge.compile(own, &[])?;
    if verdict.status == Status::Blocked && !verdict.doubts.is_empty() {
        // The blocked step's own code may be right, so blame none of its lines.
        for test in verdict.questions.iter_mut().flat_map(|q| &mut q.tests) {
            if let Outcome::Failed(failure) = &mut test.outcome {
                failure.at = None;
            }
        }
    } else if verdict.status != Status::CompileError {
        // These include errors if the file compiles alone but not with the student's other files.
        verdict.diagnostics = without_lost_helpers(&compiled, judge, own)
            .compilation
            .diagnostics;
        verdict
            .diagnostics
            .retain(|found| found.is_in(&verdict.file));
        point_at_lines(verdict, judge.files());
    } else if compiled.succeeded() {
        verdict.fault = Some(tests_fault(judge.step_of(verdict), judge, own)?);
    } else {
        let compiled = without_lost_helpers(&compiled, judge, own);
        verdict.fault = Some(library_fault(verdict, &compiled, judge.files()));
    }
    Ok(())
}

/// A provisional verdict, with no further build, on a step that has just failed in `own`. `None` if
/// the step only lacks names from a file that does not compile, or reaches another file's
/// `todo!()`.
pub fn first(verdict: &StepVerdict, judge: &Judge, own: &Mix) -> Option<StepVerdict> {
    let mut first = verdict.clone();
    point_at_lines(&mut first, judge.files());
    if let Some((_, failure)) = first.questions.iter().find_map(|q| q.main_failure())
        && matches!(failure.cause, Cause::NotWritten(_))
        && failure.at.as_ref().is_some_and(|at| at.file != first.file)
    {
        return None;
    }
    if let Ok(compiled) = judge.compile(own, &[])
        && !compiled.succeeded()
    {
        let compiled = without_lost_helpers(&compiled, judge, own);
        if compiled.succeeded() {
            return None;
        }
        first.fault = Some(library_fault(verdict, &compiled, judge.files()));
    }
    Some(first)
}

/// Drops the errors about names that the student added to a replaced file: the caller is not wrong.
fn without_lost_helpers(compiled: &Compiled, judge: &Judge, own: &Mix) -> Compiled {
    let mut compiled = compiled.clone();
    let all = &mut compiled.compilation.diagnostics;
    all.retain(|error| judge.step_that_defines_missing(error, own).is_none());
    compiled
}

fn library_fault(verdict: &StepVerdict, compiled: &Compiled, files: &TrackFiles) -> Fault {
    let number = files.track.step_of(&verdict.step).number;
    let broken = compiled.broken_signatures.iter();
    let broken: Vec<&str> = broken
        .filter(|(step, _)| *step == number)
        .map(|(_, item)| item.as_str())
        .collect();
    let errors = compiled.compilation.errors();
    let mut inside: Vec<Diagnostic> = errors.filter(|e| e.is_in(&verdict.file)).cloned().collect();
    let versions = files.of(number);
    let Some(first) = inside.first_mut() else {
        return fault_of(&compiled.compilation, versions, &broken);
    };
    let line = first.at.as_ref().map_or(0, |at| at.line);
    first.wanted_signature =
        source::changed_signature(&versions.stub, versions.answer(), line, &broken);
    Fault::Errors(inside)
}

/// Explains errors that point outside the student's file. A list of the missing or changed public
/// items says more than such errors, so it is preferred.
fn fault_of(compilation: &Compilation, versions: &StepFiles, broken: &[&str]) -> Fault {
    let wanted = || source::wanted(&versions.stub, versions.answer(), broken);
    match &compilation.abort {
        Some(abort) if broken.is_empty() => Fault::Aborted(abort.clone()),
        _ => match wanted() {
            items if items.is_empty() => Fault::Errors(compilation.errors().cloned().collect()),
            items => Fault::Signatures(items),
        },
    }
}

/// Explains why the tests do not compile although the step does. If they do not compile against the
/// stubs either, the kit is at fault, and this returns an error.
fn tests_fault(step: &Step, judge: &Judge, own: &Mix) -> Result<Fault> {
    let files = judge.files();
    let stubs = Mix::new(files.track, |_| Version::Stub);
    if let StepRun::NoTests(suite, compilation) = &*judge.test(&stubs, step, &[])? {
        let first = compilation.errors().next();
        return Err(KitFault::Tests {
            step: step.id.clone(),
            remedy: (*suite == Suite::Open).then(|| files.remedy(&files.track.paths().tests())),
            error: first.map(|error| error.text.clone()).unwrap_or_default(),
        }
        .into());
    }
    Ok(match &*judge.test(own, step, &[])? {
        StepRun::NoTests(Suite::Open, compilation) => {
            fault_of(compilation, files.of(step.number), &[])
        }
        _ => Fault::HiddenTests,
    })
}

/// Points each failure at the student's line that panicked, or else at the function that the test
/// was checking.
fn point_at_lines(verdict: &mut StepVerdict, files: &TrackFiles) {
    let number = files.track.step_of(&verdict.step).number;
    let text = files.of(number).text.as_deref().unwrap_or("");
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
            None if files.helpers.iter().any(|own| Some(&own.path) == file) => continue,
            None => {}
        }
        let rule = test.rule.as_ref();
        let line = rule.and_then(|rule| source::function_line(text, &rule.function));
        failure.at = Some(Location::new(&verdict.file, line.unwrap_or(1)));
    }
}
