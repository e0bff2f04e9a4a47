//! Checks a track's variants: sample answers besides the reference solution. Wrong ones must fail
//! with the expected explanation, and right ones must pass.

use anyhow::Result;

use super::{Findings, Problem};
use xtask::builder::{Options, Purpose};
use xtask::course::{Kit, RightAnswer, Step, Variants, WrongAnswer};
use xtask::judge::Judge;
use xtask::mix::{Mix, TrackFiles, Version};
use xtask::process::on_every_core;
use xtask::report::first_error;
use xtask::source;
use xtask::verdict::{Cause, QuestionVerdict, StepRun};

enum Trial<'a> {
    Wrong(&'a Step, &'a WrongAnswer),
    Right(&'a Step, &'a RightAnswer),
    /// The right answer at this index from every step, as one student might have written them all.
    Together(usize),
}

/// Tries every variant of `steps`. `files` holds the references, and `all` each step's variants.
pub fn examine(
    kit: &Kit,
    files: &TrackFiles,
    all: &[Variants],
    steps: &[&Step],
    findings: &mut Findings,
) -> Result<()> {
    let mut trials = Vec::new();
    for step in steps {
        let Variants { wrong, right } = &all[step.number.index()];
        trials.extend(wrong.iter().map(|answer| Trial::Wrong(step, answer)));
        trials.extend(right.iter().map(|answer| Trial::Right(step, answer)));
    }
    if steps.len() == all.len() {
        let ranks = all.iter().map(|variants| variants.right.len()).max();
        trials.extend((0..ranks.unwrap_or(0)).map(Trial::Together));
    }
    let found = on_every_core(&trials, None, |trial| {
        let (name, (fault, style)) = match *trial {
            Trial::Wrong(step, answer) => (
                format!("{}: the mistake \"{}\"", step.id, answer.mistake),
                (try_wrong(kit, files, step, answer)?, None),
            ),
            Trial::Right(step, answer) => (
                answer.path.to_string(),
                (try_right(kit, files, step, answer)?, None),
            ),
            Trial::Together(rank) => (
                format!("the track made of each step's right answer {}", rank + 1),
                try_together(kit, files, all, rank)?,
            ),
        };
        let named = |problem| format!("{name} {problem}");
        Ok((fault.map(named), style.map(named)))
    })?;
    for (fault, style) in found {
        findings.faults.extend(fault);
        findings.style.extend(style);
    }
    Ok(())
}

fn try_wrong(
    kit: &Kit,
    files: &TrackFiles,
    step: &Step,
    answer: &WrongAnswer,
) -> Result<Option<Problem>> {
    let reference = files.of(step.number).reference.as_deref();
    let text = match answer.applied_to(&source::without_markers(reference.unwrap_or_default())) {
        Ok(text) => text,
        Err(error) => return Ok(Some(format!("does not apply: {error}"))),
    };
    let files = with_one(files, step, &text);
    let judge = Judge::new(kit, &files, Options::new(Purpose::Check))?;
    let says = &answer.says;
    for later in [Version::Stub, Version::Student] {
        let results = match run(&judge, &mix(&files, step, later), &[step])? {
            Ok(results) => results,
            Err(problem) => return Ok(Some(problem)),
        };
        let shown: Vec<_> = results
            .iter()
            .filter_map(QuestionVerdict::main_failure)
            .collect();
        let rules: Vec<_> = shown
            .iter()
            .map(|(test, _)| test.rule.as_ref().map_or("", |rule| &rule.text))
            .collect();
        let explaining = rules
            .iter()
            .position(|rule| !says.trim().is_empty() && rule.contains(says));
        match explaining.map(|index| &shown[index].1.cause) {
            None if shown.is_empty() => return Ok(Some("passes the step's tests".into())),
            None => {
                return Ok(Some(format!(
                    "should be explained by {says:?}, not by {rules:?}"
                )));
            }
            Some(Cause::Mismatch { .. }) => break,
            // The answer may only have hit a later stub and would pass in a finished kit, so try
            // again with the later steps solved.
            Some(_) => {}
        }
    }
    Ok(None)
}

fn try_right(
    kit: &Kit,
    files: &TrackFiles,
    step: &Step,
    answer: &RightAnswer,
) -> Result<Option<Problem>> {
    let reference = files.of(step.number).reference.as_deref();
    if source::is_same_code(&answer.text, reference.unwrap_or_default()) {
        return Ok(Some("is the reference's code".into()));
    }
    let files = with_one(files, step, &answer.text);
    let judge = Judge::new(kit, &files, Options::new(Purpose::Check))?;
    must_pass(&judge, &mix(&files, step, Version::Stub), &[step])
}

/// Tries each step's right answer at index `rank` together. Returns any failure, and clippy's
/// advice.
fn try_together(
    kit: &Kit,
    files: &TrackFiles,
    all: &[Variants],
    rank: usize,
) -> Result<(Option<Problem>, Option<Problem>)> {
    let files = files.with_answers(|step| match all[step.number.index()].right.get(rank) {
        Some(answer) => Some(answer.text.clone()),
        None => files.of(step.number).reference.clone(),
    });
    let judge = Judge::new(kit, &files, Options::new(Purpose::Check))?;
    let mix = Mix::new(files.track, |_| Version::Student);
    let steps: Vec<&Step> = files.track.steps.iter().collect();
    if let Some(problem) = must_pass(&judge, &mix, &steps)? {
        return Ok((Some(problem), None));
    }
    // These files belong to no package, so `cargo clippy` never sees them.
    let advice = judge.lint(&mix)?;
    let said: Vec<&str> = advice.iter().map(|found| found.text.as_str()).collect();
    let advice = format!("displeases clippy:\n{}", said.join("\n"));
    Ok((None, (!said.is_empty()).then_some(advice)))
}

fn must_pass(judge: &Judge, mix: &Mix, steps: &[&Step]) -> Result<Option<Problem>> {
    Ok(match run(judge, mix, steps)? {
        Ok(results) => (results.iter().find_map(QuestionVerdict::main_failure))
            .map(|(test, failure)| format!("fails in {}: {:?}", test.name, failure.cause)),
        Err(problem) => Some(problem),
    })
}

/// The references as a student's answers, with `text` for `step`.
fn with_one<'a>(files: &TrackFiles<'a>, step: &Step, text: &str) -> TrackFiles<'a> {
    files.with_answers(|other| {
        if other.number == step.number {
            Some(text.to_string())
        } else {
            files.of(other.number).reference.clone()
        }
    })
}

fn mix(files: &TrackFiles, step: &Step, later: Version) -> Mix {
    Mix::new(files.track, |other| {
        if other.number > step.number {
            later
        } else {
            Version::Student
        }
    })
}

/// The results of `steps`, or why their tests could not run.
fn run(judge: &Judge, mix: &Mix, steps: &[&Step]) -> Result<Result<Vec<QuestionVerdict>, Problem>> {
    if !steps.iter().all(|step| judge.work.is_written(step)) {
        return Ok(Err(
            "is empty, is its stub, or uses what a student may not".into()
        ));
    }
    let compiled = judge.compile(mix, steps)?;
    if !compiled.succeeded() {
        let error = first_error(&compiled.compilation);
        return Ok(Err(format!("does not compile:\n{error}")));
    }
    let mut results = Vec::new();
    for step in steps {
        let run = judge.test(mix, step, steps)?;
        if let StepRun::NoTests(_, compilation) = &*run {
            let error = first_error(compilation);
            return Ok(Err(format!("does not compile with its tests:\n{error}")));
        }
        results.extend(run.questions(step));
    }
    if results.iter().any(|result| result.tests.is_empty()) {
        return Ok(Err("meets a question that has no test".into()));
    }
    Ok(Ok(results))
}
