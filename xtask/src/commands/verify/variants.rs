//! Wrong answers must fail, with the right explanation. Right answers must pass.

use anyhow::Result;

use super::Problem;
use crate::course::{Kit, RightAnswer, Step, Variants, WrongAnswer};
use crate::process::on_every_core;
use crate::source::{self, Answer};
use crate::swap::{Mix, Purpose, Suite, TrackFiles, Version, Workshop};
use crate::verdict::{Cause, QuestionVerdict, Runner};

const FEWEST_WRONG: usize = 2;

enum Trial<'a> {
    Wrong(&'a Step, &'a WrongAnswer),
    Right(&'a Step, &'a RightAnswer),
    /// The right answers of this rank together, as one student might have written them.
    Together(usize),
}

/// Tries every variant of `steps`. `files` holds the references.
pub fn problems(kit: &Kit, files: &TrackFiles, steps: &[Step]) -> Result<Vec<Problem>> {
    let all = files
        .track
        .steps
        .iter()
        .map(|step| Variants::load(kit, step));
    let all: Vec<Variants> = all.collect::<Result<_>>()?;
    let mut problems = Vec::new();
    let mut trials = Vec::new();
    for step in steps {
        let (folder, Variants { wrong, right }) = (step.variants(), &all[step.number.index()]);
        if wrong.len() < FEWEST_WRONG {
            problems.push(format!("{folder}/wrong.toml needs two mistakes or more"));
        }
        if right.is_empty() {
            problems.push(format!("{folder} needs a right answer, as a .rs file"));
        }
        trials.extend(wrong.iter().map(|answer| Trial::Wrong(step, answer)));
        trials.extend(right.iter().map(|answer| Trial::Right(step, answer)));
    }
    if steps.len() == all.len() {
        let ranks = all.iter().map(|variants| variants.right.len()).max();
        trials.extend((0..ranks.unwrap_or(0)).map(Trial::Together));
    }
    let found = on_every_core(&trials, None, |trial| {
        let (name, problem) = match *trial {
            Trial::Wrong(step, answer) => (
                format!("{}: the mistake \"{}\"", step.id, answer.mistake),
                try_wrong(kit, files, step, answer)?,
            ),
            Trial::Right(step, answer) => {
                (answer.path.clone(), try_right(kit, files, step, answer)?)
            }
            Trial::Together(rank) => (
                format!("the track made of each step's right answer {}", rank + 1),
                try_together(kit, files, &all, rank)?,
            ),
        };
        Ok(problem.map(|problem| format!("{name} {problem}")))
    })?;
    problems.extend(found.into_iter().flatten());

    Ok(problems)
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
    let workshop = Workshop::open(kit, &files, Purpose::Check)?;
    let says = &answer.says;
    for later in [Version::Stub, Version::Student] {
        let results = match run(&workshop, &mix(&files, step, later), &[step])? {
            Ok(results) => results,
            Err(problem) => return Ok(Some(problem)),
        };
        let shown = Vec::from_iter(results.iter().filter_map(QuestionVerdict::main_failure));
        let rules = Vec::from_iter(
            shown
                .iter()
                .map(|(test, _)| test.rule().map_or("", |rule| &rule.text)),
        );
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
            // It may only have run into a later stub, and would then pass in a finished kit.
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
    let workshop = Workshop::open(kit, &files, Purpose::Check)?;
    must_pass(&workshop, &mix(&files, step, Version::Stub), &[step])
}

fn try_together(
    kit: &Kit,
    files: &TrackFiles,
    all: &[Variants],
    rank: usize,
) -> Result<Option<Problem>> {
    let files = files.with_answers(|step| match all[step.number.index()].right.get(rank) {
        Some(answer) => Some(answer.text.clone()),
        None => files.of(step.number).reference.clone(),
    });
    let workshop = Workshop::open(kit, &files, Purpose::Check)?;
    let mix = Mix::new(files.track, |_| Version::Student);
    if let Some(problem) = must_pass(&workshop, &mix, &Vec::from_iter(&files.track.steps))? {
        return Ok(Some(problem));
    }
    // These files belong to no package, so `cargo clippy` never sees them.
    let advice = workshop.lint(&*workshop.library(&mix)?)?;
    Ok(advice
        .first()
        .map(|found| format!("displeases clippy:\n{}", found.text)))
}

fn must_pass(workshop: &Workshop, mix: &Mix, steps: &[&Step]) -> Result<Option<Problem>> {
    Ok(match run(workshop, mix, steps)? {
        Ok(results) => (results.iter().find_map(QuestionVerdict::main_failure))
            .map(|(test, failure)| format!("fails in {}: {:?}", test.name, failure.cause)),
        Err(problem) => Some(problem),
    })
}

/// The references as a student's answers, with `text` for `step`.
fn with_one<'a>(files: &TrackFiles<'a>, step: &Step, text: &str) -> TrackFiles<'a> {
    files.with_answers(|other| match other.number == step.number {
        true => Some(text.to_string()),
        false => files.of(other.number).reference.clone(),
    })
}

fn mix(files: &TrackFiles, step: &Step, later: Version) -> Mix {
    Mix::new(files.track, |other| match other.number > step.number {
        true => later,
        false => Version::Student,
    })
}

/// The results of `steps`, or why their tests could not run.
fn run<'a>(
    workshop: &Workshop,
    mix: &Mix,
    steps: &[&'a Step],
) -> Result<Result<Vec<QuestionVerdict<'a>>, Problem>> {
    let is_attempt =
        |step: &&Step| matches!(workshop.files.of(step.number).answer(), Answer::Written(_));
    if !steps.iter().all(is_attempt) {
        return Ok(Err(
            "is empty, is its stub, or uses what a student may not".into()
        ));
    }
    let build = workshop.library(mix)?;
    if let Some(error) = build.compilation.errors().next() {
        return Ok(Err(format!("does not compile:\n{}", error.text)));
    }
    let program = workshop.tests(&build, Suite::Open, steps)?;
    if let Some(error) = program.compilation.errors().next() {
        return Ok(Err(format!(
            "does not compile with its tests:\n{}",
            error.text
        )));
    }
    let runner = Runner::new(&program)?;
    let results = steps.iter().map(|step| runner.run(step, &step.questions));
    Ok(Ok(results.collect::<Result<Vec<_>>>()?.concat()))
}
