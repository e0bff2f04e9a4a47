//! Records: a step's verdict in words, as `check --json` and the instructor's results both give it.
//! Fields may be added; none is ever removed or renamed.

use serde::{Deserialize, Serialize};
use user_text::tr;

use super::wording;
use crate::course::{KitPath, Points, StepId};
use crate::toolchain::Location;
use crate::verdict::{Cause, Doubt, Fault, Outcome, Status, StepVerdict, TestResult};

/// A step's verdict, in the form that is serialised.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StepRecord {
    pub id: StepId,
    pub status: Status,
    pub bonus: bool,
    pub points: Points,
    pub max_points: Points,
    /// The file that was judged.
    pub file: KitPath,
    /// Why the step does not pass.
    pub message: Option<String>,
    /// The lines that keep the step from compiling.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors_at: Vec<Location>,
    /// The compiler's warnings on the step's file.
    pub warnings: Vec<String>,
    /// The steps that block this one, or that break it in the student's own game.
    pub held_back_by: Vec<StepId>,
    /// What the judge could not settle, for a person to look at.
    #[serde(default)]
    pub doubts: Vec<DoubtRecord>,
    pub questions: Vec<QuestionRecord>,
    /// The tests of all the questions.
    pub tests: Vec<TestRecord>,
}

impl StepRecord {
    pub fn tests_of(&self, question: &QuestionRecord) -> impl Iterator<Item = &TestRecord> {
        let tests = self.tests.iter();
        tests.filter(move |test| test.question == question.name)
    }

    /// Whether `question` has tests, and they all passed.
    pub fn is_earned(&self, question: &QuestionRecord) -> bool {
        let mut tests = self.tests_of(question).peekable();
        tests.peek().is_some() && tests.all(|test| test.status == TestStatus::Passed)
    }

    /// Cuts each text that a student's code can make long to `most_characters`.
    pub fn shortened(mut self, most_characters: usize) -> Self {
        let ending = format!("\n{}", tr!("(cut short)"));
        for text in self.texts_mut() {
            *text = user_text::cut(text, most_characters, &ending);
        }
        self
    }

    /// Each text that can hold something that the student wrote or printed.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        let mut texts: Vec<_> = self.message.iter_mut().chain(&mut self.warnings).collect();
        texts.extend(self.doubts.iter_mut().map(|doubt| &mut doubt.message));
        for test in &mut self.tests {
            texts.extend(test.message.iter_mut().chain([&mut test.output]));
            if let Some(failure) = &mut test.failure {
                let parts = [
                    &mut failure.given,
                    &mut failure.expected,
                    &mut failure.actual,
                    &mut failure.explanation,
                ];
                texts.extend(parts.into_iter().flatten());
            }
        }
        texts
    }
}

/// A [`Doubt`], with its message.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DoubtRecord {
    #[serde(flatten)]
    pub doubt: Doubt,
    /// The doubt in a sentence or two.
    pub message: String,
}

/// A question's share of a [`StepRecord`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QuestionRecord {
    /// The question's name in `track.toml`.
    pub name: String,
    pub points: Points,
    pub max_points: Points,
}

/// One test of a [`StepRecord`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestRecord {
    /// The test's path in the test crate.
    pub name: String,
    /// The name of the question that the test belongs to.
    pub question: String,
    pub status: TestStatus,
    /// The rule of the game that the test was checking when it failed.
    pub rule: Option<String>,
    /// Why the test failed.
    pub message: Option<String>,
    /// The parts that make up `message`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<FailureRecord>,
    /// The student's line to look at.
    pub location: Option<Location>,
    /// What the student's code printed.
    pub output: String,
    /// Whether this is one of the instructor's hidden tests.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// Why a test failed, in the parts that a page lays out.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FailureRecord {
    /// A few words on what happened.
    pub headline: String,
    /// The situation in which the rule was tried.
    pub given: Option<String>,
    /// What the rule asks for, if the result was wrong.
    pub expected: Option<String>,
    /// What the code did instead.
    pub actual: Option<String>,
    /// What happened, for any failure other than a wrong result.
    pub explanation: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestStatus {
    Passed,
    Failed,
    /// Not run, because an earlier test of the same question had to be stopped.
    Skipped,
}

pub fn step_record(verdict: &StepVerdict) -> StepRecord {
    let questions = verdict.questions.iter();
    let tests = questions.clone().flat_map(|asked| {
        let name = &asked.question.name;
        asked.tests.iter().map(move |result| test(name, result))
    });
    let questions = questions.map(|asked| QuestionRecord {
        name: asked.question.name.clone(),
        points: asked.points(),
        max_points: asked.question.points,
    });
    let doubts = verdict.doubts.iter().map(|doubt| DoubtRecord {
        doubt: doubt.clone(),
        message: wording::doubt(doubt),
    });
    StepRecord {
        id: verdict.step.id.clone(),
        status: verdict.status,
        bonus: verdict.step.bonus,
        points: verdict.points(),
        max_points: verdict.step.worth(),
        file: verdict.file.clone(),
        message: (verdict.status != Status::Passed).then(|| step_message(verdict)),
        errors_at: (verdict.fault.iter())
            .flat_map(|fault| fault.places(&verdict.file))
            .collect(),
        warnings: verdict.diagnostics.iter().map(|d| d.text.clone()).collect(),
        held_back_by: verdict
            .held_back_by
            .iter()
            .map(|step| step.id.clone())
            .collect(),
        doubts: doubts.collect(),
        questions: questions.collect(),
        tests: tests.collect(),
    }
}

fn step_message(verdict: &StepVerdict) -> String {
    let reasons = verdict.not_found.iter().map(wording::not_found);
    let Some(fault) = &verdict.fault else {
        let lines = [wording::summary(verdict)].into_iter().chain(reasons);
        return lines.collect::<Vec<_>>().join("\n");
    };
    let mut lines = vec![wording::fault(fault, &verdict.file)];
    lines.extend(reasons);
    match fault {
        Fault::Errors(errors) => lines.extend(errors.iter().map(|error| error.text.clone())),
        Fault::Signatures(items) => {
            for wanted in items {
                lines.push(wanted.item.clone());
                lines.extend(wording::flaw(&wanted.flaw, items).map(|flaw| format!("  {flaw}")));
            }
        }
        _ => {}
    }
    lines.join("\n")
}

fn test(question: &str, result: &TestResult) -> TestRecord {
    let failure = result.failure();
    TestRecord {
        name: result.name.clone(),
        question: question.to_string(),
        status: match result.outcome {
            Outcome::Passed => TestStatus::Passed,
            Outcome::Failed(_) => TestStatus::Failed,
            Outcome::Skipped => TestStatus::Skipped,
        },
        rule: result.rule.as_ref().map(|rule| rule.text.clone()),
        message: failure.map(|failure| test_message(result, &failure.cause)),
        failure: failure.map(|failure| failure_record(result, &failure.cause)),
        location: failure.and_then(|failure| failure.at.clone()),
        output: result.printed.clone(),
        hidden: result.is_hidden,
    }
}

fn failure_record(result: &TestResult, cause: &Cause) -> FailureRecord {
    let values = match cause {
        Cause::Mismatch { expected, actual } => Some((expected.clone(), actual.clone())),
        _ => None,
    };
    let (expected, actual) = values.unzip();
    FailureRecord {
        headline: wording::headline(cause),
        given: result.rule.as_ref().and_then(|rule| rule.given.clone()),
        expected,
        actual,
        explanation: wording::explanation(cause),
    }
}

fn test_message(result: &TestResult, cause: &Cause) -> String {
    let mut lines = vec![wording::headline(cause)];
    if let Some(rule) = &result.rule {
        lines.push(tr!("rule: {rule}", rule = rule.text));
        lines.extend(
            rule.given
                .iter()
                .map(|given| tr!("given: {given}", given = given)),
        );
    }
    if let Cause::Mismatch { expected, actual } = cause {
        lines.push(tr!(
            "expected:\n{value}",
            value = expected.trim_end_matches('\n')
        ));
        lines.push(tr!(
            "actual:\n{value}",
            value = actual.trim_end_matches('\n')
        ));
    }
    lines.extend(wording::explanation(cause));
    lines.join("\n")
}
