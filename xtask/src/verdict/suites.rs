//! Runs a step's questions in one build: the kit's tests, then the instructor's hidden ones.

use std::rc::Rc;

use anyhow::{Result, bail};

use super::{QuestionVerdict, Runner};
use crate::course::{Question, Step};
use crate::swap::{Build, Suite, TestProgram, Workshop};

/// The results of `questions`, or none if the step's tests do not compile against `build`.
/// `shared` is empty, or lists steps whose tests are worth linking into one program with its own.
pub fn run_questions<'a>(
    workshop: &Workshop,
    build: &Build,
    step: &Step,
    shared: &[&Step],
    questions: &[&'a Question],
) -> Result<Vec<QuestionVerdict<'a>>> {
    let Some(open) = program(workshop, build, Suite::Open, step, shared)? else {
        return Ok(Vec::new());
    };
    let mut results = Runner::new(&open)?.run(step, questions.iter().copied())?;
    let files = workshop.files;
    if !files.has_hidden_tests(step) {
        return Ok(results);
    }

    let mut shared = shared.to_vec();
    shared.retain(|step| files.has_hidden_tests(step));
    let Some(hidden) = program(workshop, build, Suite::Hidden, step, &shared)? else {
        return Ok(Vec::new());
    };
    let runner = Runner::new(&hidden)?;
    if let Some(stray) = runner.stray_test(step) {
        let names = Vec::from_iter(step.questions.iter().map(|q| format!("`mod {}`", q.name)));
        bail!(
            "the hidden test {stray} is in no question. Put it in {}.",
            names.join(" or ")
        );
    }
    for result in &mut results {
        if !result.ran_away() && runner.has_tests(step, result.question) {
            let more = runner.run(step, [result.question])?;
            result
                .tests
                .extend(more.into_iter().flat_map(|more| more.tests));
        }
    }
    Ok(results)
}

fn program(
    workshop: &Workshop,
    build: &Build,
    suite: Suite,
    step: &Step,
    shared: &[&Step],
) -> Result<Option<Rc<TestProgram>>> {
    for steps in [shared, &[step]]
        .into_iter()
        .filter(|steps| !steps.is_empty())
    {
        let program = workshop.tests(build, suite, steps)?;
        if program.compilation.succeeded() {
            return Ok(Some(program));
        }
    }
    Ok(None)
}
