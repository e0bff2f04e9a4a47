//! Checks a track by running its tests on mixes of stubs and reference solutions.

use std::collections::HashSet;

use anyhow::Result;

use super::Problem;
use xtask::builder::{Options, Purpose};
use xtask::course::{Kit, Question, Step};
use xtask::judge::Judge;
use xtask::mix::{Mix, TrackFiles, Version};
use xtask::process::on_every_core;
use xtask::report::first_error;
use xtask::source;
use xtask::verdict::{Failure, QuestionVerdict, StepRun, Suite, TestResult};

/// Which steps an imagined student has solved.
#[derive(Debug, Clone, Copy)]
enum Scenario<'a> {
    /// Every step is solved. All must pass.
    All,
    /// The first so many steps are solved. Exactly those must pass.
    First(usize),
    /// Every step is solved but this one. Only it and the steps that need it must fail.
    AllBut(&'a Step),
}

impl Scenario<'_> {
    fn solves(self, step: &Step) -> bool {
        match self {
            Self::All => true,
            Self::First(count) => step.number.index() < count,
            Self::AllBut(stub) => step.number != stub.number,
        }
    }

    fn describe(self) -> String {
        match self {
            Self::All => "with every step solved".into(),
            Self::First(count) => format!("with the first {count} steps solved"),
            Self::AllBut(stub) => format!("with every step solved but {}", stub.id.name),
        }
    }
}

/// The outcome of one or more scenarios.
pub struct Runs<'a> {
    /// Each fault once, with the first scenario that showed it.
    pub problems: Vec<Problem>,
    /// The steps whose references pass their tests. Empty if a mix does not compile.
    pub working: Vec<&'a Step>,
}

/// Runs the tests of `steps` in every scenario of the track, on every core.
pub fn run<'a>(kit: &Kit, files: &TrackFiles<'a>, steps: &[&'a Step]) -> Result<Runs<'a>> {
    let all = &files.track.steps;
    let mut found = vec![(Scenario::All, try_out(kit, files, Scenario::All, steps)?)];
    // Skip steps whose reference fails: every other scenario would only repeat the failure.
    let mut working = found[0].1.working.clone();
    if !working.is_empty() {
        let scenarios = all.iter().map(Scenario::AllBut);
        let scenarios: Vec<_> = scenarios
            .chain((0..all.len()).map(Scenario::First))
            .collect();
        let others = on_every_core(&scenarios, None, |&scenario| {
            try_out(kit, files, scenario, &working)
        })?;
        found.extend(scenarios.into_iter().zip(others));
    }
    let (mut problems, mut seen) = (Vec::new(), HashSet::new());
    for (scenario, runs) in &found {
        working.retain(|step| runs.working.iter().any(|other| other.id == step.id));
        let new = runs.problems.iter().filter(|&problem| seen.insert(problem));
        problems.extend(new.map(|problem| format!("{}, {problem}", scenario.describe())));
    }
    Ok(Runs { problems, working })
}

fn try_out<'a>(
    kit: &Kit,
    files: &TrackFiles<'a>,
    scenario: Scenario,
    steps: &[&'a Step],
) -> Result<Runs<'a>> {
    let judge = Judge::new(kit, files, Options::new(Purpose::Check))?;
    let version = |step: &Step| {
        if scenario.solves(step) {
            Version::Reference
        } else {
            Version::Stub
        }
    };
    let mix = Mix::new(files.track, version);
    let compiled = judge.compile(&mix, steps)?;
    // Warnings count too: a student must never be shown one that is not theirs.
    let said = compiled.compilation.diagnostics.iter();
    let said = said.map(|found| format!("the compiler says:\n{}", found.text));
    let (mut problems, mut working) = (said.collect::<Vec<_>>(), Vec::new());
    for &step in steps {
        let run = judge.test(&mix, step, steps)?;
        match &*run {
            StepRun::NoLibrary => {
                if problems.is_empty() {
                    problems.push("the track does not compile".into());
                }
                break;
            }
            StepRun::NoTests(_, compilation) => {
                let errors = compilation.errors();
                let mut errors: Vec<_> = errors.map(|error| error.text.clone()).collect();
                if errors.is_empty() {
                    errors.push(first_error(compilation));
                }
                let worded = |error| format!("the tests do not compile:\n{error}");
                problems.extend(errors.into_iter().map(worded));
                continue;
            }
            StepRun::Ran { questions, strays } => {
                let unmatched = unmatched(step, questions, strays);
                if !unmatched.is_empty() {
                    problems.extend(unmatched);
                    continue;
                }
            }
        }
        let results = run.questions(step);
        if !matches!(scenario, Scenario::All) || results.iter().all(QuestionVerdict::is_earned) {
            working.push(step);
        }
        problems.extend(unexpected(scenario, step, &results));
        problems.extend(unexplained(files, step, &results));
    }
    Ok(Runs { problems, working })
}

/// Questions that have no test, and tests that have no question.
fn unmatched(
    step: &Step,
    questions: &[Vec<TestResult>],
    strays: &[(Suite, String)],
) -> Vec<Problem> {
    let file = step.tests();
    let questions = step.questions.iter().zip(questions);
    let untested = questions.filter(|(_, tests)| tests.is_empty());
    let untested = untested.map(|(Question { name, .. }, _)| {
        format!("the question `{name}` has no test: {file} needs them in `mod {name}`")
    });
    let strays = strays.iter().map(|(_, test)| {
        format!("{test} earns no points: its module must be named as a question in track.toml")
    });
    untested.chain(strays).collect()
}

/// Questions that pass when they should not, or the reverse.
fn unexpected(scenario: Scenario, step: &Step, results: &[QuestionVerdict]) -> Vec<Problem> {
    let name = &step.id.name;
    if !scenario.solves(step) {
        let free = results.iter().filter(|result| result.is_earned());
        let problem = |r: &QuestionVerdict| format!("{name}: `{}` passes on its stub", r.name);
        return free.map(problem).collect();
    }
    let mut failures = results.iter().filter_map(QuestionVerdict::main_failure);
    let Scenario::AllBut(stub) = scenario else {
        let problem = |(test, failure): (&TestResult, &Failure)| {
            format!("{name} fails in {}: {:?}", test.name, failure.cause)
        };
        return failures.map(problem).collect();
    };
    let other = &stub.id.name;
    let problem = match (failures.next(), step.needs.contains(&stub.number)) {
        (Some((test, _)), false) if stub.number < step.number => format!(
            "{name} fails in {}. In track.toml, list it: `needs = [\"{other}\"]`",
            test.name
        ),
        (Some((test, _)), false) => format!(
            "{name} fails in {}. Its tests must not run {other}, which comes later",
            test.name
        ),
        (None, true) => format!("{name} passes, although its `needs` lists that step: {other}"),
        _ => return Vec::new(),
    };
    vec![problem]
}

/// Tests whose failure could not be shown with a rule and a line: they state no rule first, or
/// their rule names a function that the step lacks.
fn unexplained(files: &TrackFiles, step: &Step, results: &[QuestionVerdict]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut functions = Vec::new();
    for test in results.iter().flat_map(|result| &result.tests) {
        if test.functions.is_empty() {
            problems.push(format!(
                "{} runs code before it states a rule with `Rule::of`",
                test.name
            ));
        }
        functions.extend(&test.functions);
    }
    functions.sort();
    functions.dedup();
    let versions = files.of(step.number);
    functions.retain(|function| {
        // A stub may leave a whole `impl` block to the student.
        let whole = (versions.reference.as_ref()).filter(|_| function.starts_with("impl "));
        source::function_line(whole.unwrap_or(&versions.stub), function).is_none()
    });
    let unknown = |function| {
        format!(
            "a rule is about `{function}`, which {} lacks",
            step.exercise()
        )
    };
    problems.extend(functions.into_iter().map(unknown));
    problems
}
