//! Explains why the compiler cannot find a name that the student can see in their editor.

use anyhow::Result;

use super::Judge;
use crate::mix::{Helpers, Mix};
use crate::source;
use crate::toolchain::Diagnostic;
use crate::verdict::{Absence, Doubt, Fault, NotFound, StepVerdict};

/// Adds a reason for each "cannot find" error in the step. `own` is the mix of the student's files.
pub fn explain(verdict: &mut StepVerdict, judge: &Judge, own: &Mix) -> Result<()> {
    let compiled = judge.compile(own, &[])?;
    let errors = compiled.compilation.errors();
    for error in errors.filter(|error| error.is_in(&verdict.file)) {
        for found in reasons(error, judge, own)? {
            if !verdict.not_found.contains(&found) {
                verdict.not_found.push(found);
            }
        }
    }
    let mut reasons = verdict.not_found.iter().map(|found| &found.reason);
    if let Some(Absence::BrokenHelper(file)) =
        reasons.find(|r| matches!(r, Absence::BrokenHelper(_)))
        && let Some(Fault::Errors(errors)) = &mut verdict.fault
    {
        // Show the helper's errors first, since they are the ones to fix.
        if let Err(Fault::Errors(causes)) = judge.helpers_in(own)? {
            errors.splice(..0, causes);
        }
        let file = file.clone();
        verdict.doubts.push(Doubt::BrokenHelper { file });
    }
    Ok(())
}

/// Like [`explain`], for the errors of a file that is not a step.
pub fn of_errors(errors: &[Diagnostic], judge: &Judge, own: &Mix) -> Result<Vec<NotFound>> {
    let mut all = Vec::new();
    for error in errors {
        all.extend(reasons(error, judge, own)?);
    }
    all.retain(|found| !matches!(found.reason, Absence::BrokenHelper(_)));
    all.dedup();
    Ok(all)
}

fn reasons(error: &Diagnostic, judge: &Judge, own: &Mix) -> Result<Vec<NotFound>> {
    let files = judge.files();
    let helped = judge.helped(own)?;
    let lost_helpers = files
        .helpers
        .iter()
        .filter(|_| helped.helpers != Helpers::All);
    let kept = files.helpers_text(&helped).unwrap_or_default();
    let reason = |name: &str| {
        let is_lost = |text: &String| {
            source::declared_names(text).contains(name)
                && !source::declared_names(&kept).contains(name)
        };
        let mut lost_helpers = lost_helpers.clone();
        if let Some(file) = lost_helpers.find(|file| file.edited.iter().any(is_lost)) {
            return Some(Absence::BrokenHelper(file.path.clone()));
        }
        if let Some(step) = judge.step_that_defines(name, own) {
            return Some(Absence::StandIn(step.exercise()));
        }
        if let Some(file) = files.ignored_file_with(name) {
            let helpers = files.helpers.as_ref().map(|file| file.path.clone());
            let file = file.clone();
            return Some(Absence::NotGraded { file, helpers });
        }
        let folder = files.track.paths().provided();
        let is_provided = folder.rsplit('/').next() == Some(name)
            || (files.provided).contains_key(&folder.join(&format!("{name}.rs")));
        error.may_be_a_crate.then_some(if is_provided {
            Absence::Provided
        } else {
            Absence::Crate
        })
    };
    let found = |name: &String| {
        Some(NotFound {
            reason: reason(name)?,
            name: name.to_string(),
        })
    };
    Ok(error.missing.iter().filter_map(found).collect())
}
