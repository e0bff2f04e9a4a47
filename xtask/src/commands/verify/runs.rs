//! What is verified by really running stubs and references together.

use anyhow::Result;

use super::Problem;
use crate::builder::{Options, Purpose};
use crate::course::{Kit, Step};
use crate::judge::Judge;
use crate::mix::{Mix, TrackFiles, Version};
use crate::process::on_every_core;
use crate::report::first_error;
use crate::source;
use crate::verdict::{QuestionVerdict, StepRun};

/// A state of a student's kit.
#[derive(Debug, Clone, Copy)]
enum Scenario<'a> {
    /// This many steps are solved, from the first. Exactly those must pass.
    First(usize),
    /// Every step is solved but this one. It must fail, with exactly the steps that need it.
    AllBut(&'a Step),
}

impl Scenario<'_> {
    fn solves(self, step: &Step) -> bool {
        match self {
            Self::First(count) => step.number.index() < count,
            Self::AllBut(stub) => step.number != stub.number,
        }
    }

    fn describe(self) -> String {
        match self {
            Self::First(count) => format!("with the first {count} steps solved"),
            Self::AllBut(stub) => format!("with every step solved but {}", stub.id.name),
        }
    }
}

/// Runs every scenario of the track, on every core.
pub fn problems(kit: &Kit, files: &TrackFiles) -> Result<Vec<Problem>> {
    let steps = &files.track.steps;
    // If the references themselves fail, every other scenario would only repeat it.
    let solved = try_out(kit, files, Scenario::First(steps.len()))?;
    if !solved.is_empty() {
        return Ok(solved);
    }
    let firsts = (0..steps.len()).map(Scenario::First);
    let scenarios: Vec<Scenario> = firsts.chain(steps.iter().map(Scenario::AllBut)).collect();
    let found = on_every_core(&scenarios, None, |&scenario| try_out(kit, files, scenario))?;
    Ok(found.concat())
}

fn try_out(kit: &Kit, files: &TrackFiles, scenario: Scenario) -> Result<Vec<Problem>> {
    let problems = problems_in(kit, files, scenario)?;
    let placed = |problem| format!("{}, {problem}", scenario.describe());
    Ok(problems.into_iter().map(placed).collect())
}

fn problems_in(kit: &Kit, files: &TrackFiles, scenario: Scenario) -> Result<Vec<Problem>> {
    let judge = Judge::new(kit, files, Options::new(Purpose::Check))?;
    let version = |step: &Step| {
        if scenario.solves(step) {
            Version::Reference
        } else {
            Version::Stub
        }
    };
    let mix = Mix::new(files.track, version);
    let steps: Vec<&Step> = files.track.steps.iter().collect();
    // Warnings count too: a student must never be shown one that is not theirs.
    if let Some(found) = judge.compile(&mix, &steps)?.compilation.diagnostics.first() {
        return Ok(vec![format!("the compiler says:\n{}", found.text)]);
    }

    let mut problems = Vec::new();
    for &step in &steps {
        let run = judge.test(&mix, step, &steps)?;
        match &*run {
            StepRun::NoLibrary => return Ok(vec!["the track does not compile".into()]),
            StepRun::NoTests(_, compilation) => {
                return Ok(vec![format!(
                    "the tests do not compile:\n{}",
                    first_error(compilation)
                )]);
            }
            StepRun::Ran { questions, strays } => {
                if questions.iter().any(Vec::is_empty) || !strays.is_empty() {
                    let rule = "each question needs a module of tests, and each test a question";
                    problems.push(format!("in {}, {rule}", step.tests()));
                    continue;
                }
            }
        }
        let results = run.questions(step);
        problems.extend(unexpected(scenario, step, &results));
        problems.extend(unexplained(files, step, &results));
    }
    Ok(problems)
}

/// Questions that pass when they should not, or the reverse.
fn unexpected(scenario: Scenario, step: &Step, results: &[QuestionVerdict]) -> Vec<Problem> {
    let name = &step.id.name;
    if !scenario.solves(step) {
        let free = results.iter().filter(|result| result.is_earned());
        let problem =
            |r: &QuestionVerdict| format!("{name}: `{}` passes on its stub", r.question.name);
        return free.map(problem).collect();
    }
    let needs_the_stub =
        matches!(scenario, Scenario::AllBut(stub) if step.needs.contains(&stub.number));
    match (
        results.iter().find_map(|r| r.main_failure()),
        needs_the_stub,
    ) {
        (Some((test, failure)), false) => {
            vec![format!(
                "{name} fails in {}: {:?}",
                test.name, failure.cause
            )]
        }
        (None, true) => vec![format!(
            "{name} passes, although its `needs` lists that step"
        )],
        _ => Vec::new(),
    }
}

/// Tests whose failure could not be explained by a rule and a line.
fn unexplained(files: &TrackFiles, step: &Step, results: &[QuestionVerdict]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut functions = Vec::new();
    for test in results.iter().flat_map(|result| &result.tests) {
        if test.functions.is_empty() {
            problems.push(format!("{} runs code before it states a rule", test.name));
        }
        functions.extend(&test.functions);
    }
    functions.sort();
    functions.dedup();
    let stub = &files.of(step.number).stub;
    functions.retain(|function| source::function_line(stub, function).is_none());
    let unknown = |function| {
        format!(
            "a rule is about `{function}`, which {} lacks",
            step.exercise()
        )
    };
    problems.extend(functions.into_iter().map(unknown));
    problems
}
