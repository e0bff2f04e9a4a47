//! Converts the verdicts that an earlier release stored, which were in words, back into data.
//!
//! The sentences here are those releases' own, so they never follow a rewording. The result serves
//! `review` and `merge` until the next `grade` judges the class again.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use xtask::course::{KitPath, StepId};
use xtask::toolchain::{Diagnostic, Location};
use xtask::verdict::{
    Cause, Doubt, Failure, Fault, Outcome, QuestionVerdict, Statement, Status, StepVerdict,
    TestResult,
};

/// The causes that a test's headline gives in full.
const HEADLINES: [(&str, Cause); 7] = [
    ("loops without end", Cause::Looped),
    ("waits without end", Cause::Stalled),
    ("prints without end", Cause::PrintedTooMuch),
    ("writes files without end", Cause::WroteTooMuch),
    ("allocates memory without end", Cause::OutOfMemory),
    ("overflows its stack", Cause::StackOverflow),
    ("waits on standard input", Cause::ReadInput),
];

#[derive(Deserialize)]
struct OldStep {
    id: StepId,
    status: Status,
    file: KitPath,
    message: Option<String>,
    #[serde(default)]
    errors_at: Vec<Location>,
    warnings: Vec<String>,
    held_back_by: Vec<StepId>,
    #[serde(default)]
    doubts: Vec<Doubt>,
    questions: Vec<OldQuestion>,
    tests: Vec<OldTest>,
}

#[derive(Deserialize)]
struct OldQuestion {
    name: String,
}

#[derive(Deserialize)]
struct OldTest {
    name: String,
    question: String,
    status: String,
    rule: Option<String>,
    /// A headline, then the lines `rule:` and `given:`, then the two values or an explanation.
    message: Option<String>,
    location: Option<Location>,
    output: String,
    #[serde(default)]
    hidden: bool,
}

/// Replaces the `old` record of one step with its verdict.
pub fn upgrade(old: &mut Value) -> Result<()> {
    let step: OldStep = serde_json::from_value(old.take())?;
    let question = |OldQuestion { name }: &OldQuestion| {
        let tests = step.tests.iter().filter(|test| test.question == *name);
        QuestionVerdict {
            name: name.clone(),
            tests: tests.map(test).collect(),
            decided_in: None,
        }
    };
    let warning = |text: &String| Diagnostic {
        text: text.clone(),
        ..Diagnostic::default()
    };
    *old = serde_json::to_value(StepVerdict {
        fault: (step.status == Status::CompileError).then(|| fault(&step)),
        questions: step.questions.iter().map(question).collect(),
        diagnostics: step.warnings.iter().map(warning).collect(),
        not_found: Vec::new(),
        step: step.id,
        file: step.file,
        status: step.status,
        held_back_by: step.held_back_by,
        doubts: step.doubts,
    })?;
    Ok(())
}

/// Every fault becomes a list of errors. One that was not the compiler's keeps its old words.
fn fault(step: &OldStep) -> Fault {
    let message = step.message.as_deref().unwrap_or_default();
    let mut texts = Vec::from_iter(
        message
            .split("\nerror")
            .skip(1)
            .map(|rest| format!("error{rest}")),
    );
    if texts.is_empty() {
        texts.push(message.into());
    }
    let mut places = step.errors_at.iter().cloned();
    Fault::Errors(Vec::from_iter(texts.into_iter().map(|text| Diagnostic {
        is_error: true,
        at: places.next(),
        text,
        ..Diagnostic::default()
    })))
}

fn test(old: &OldTest) -> TestResult {
    let message = old.message.as_deref().unwrap_or_default();
    let (headline, mut rest) = message.split_once('\n').unwrap_or((message, ""));
    if let Some(rule) = &old.rule {
        rest = rest
            .strip_prefix(&format!("rule: {rule}\n"))
            .unwrap_or(rest);
    }
    let (given, cause) = given_and_cause(headline, rest);
    TestResult {
        outcome: match old.status.as_str() {
            "passed" => Outcome::Passed,
            "skipped" => Outcome::Skipped,
            _ => Outcome::Failed(Failure {
                cause,
                at: old.location.clone(),
            }),
        },
        rule: old.rule.clone().map(|text| Statement {
            function: String::new(),
            text,
            given: given
                .strip_prefix("given: ")
                .map(|given| given.trim_end().into()),
        }),
        printed: old.output.clone(),
        is_hidden: old.hidden,
        ..TestResult::skipped(&old.name)
    }
}

/// Splits `rest`, the part of a message that follows its rule, into the situation and the cause.
fn given_and_cause<'a>(headline: &str, rest: &'a str) -> (&'a str, Cause) {
    let (given, explanation) = rest.rsplit_once('\n').unwrap_or(("", rest));
    if let Some((_, cause)) = HEADLINES.into_iter().find(|(words, _)| *words == headline) {
        (given, cause)
    } else if let ("wrong result", Some((given, values))) =
        (headline, rest.split_once("expected:\n"))
    {
        let (expected, actual) = values.split_once("\nactual:\n").unwrap_or((values, ""));
        let (expected, actual) = (expected.into(), actual.into());
        (given, Cause::Mismatch { expected, actual })
    } else if let Some((given, message)) = rest.split_once("The code panicked: ") {
        (given, Cause::Panicked(message.into()))
    } else if headline == "not written yet" {
        let note = explanation.split_once(": ").map_or("", |(_, note)| note);
        (given, Cause::NotWritten(note.trim_end_matches('.').into()))
    } else {
        (given, Cause::Crashed(format!("{headline}: {explanation}")))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("wrong result", "given: a\nb\nexpected:\n1\n2\nactual:\n3", "given: a\nb\n", Cause::Mismatch { expected: "1\n2".into(), actual: "3".into() })]
    #[case("panics", "The code panicked: a\nb", "", Cause::Panicked("a\nb".into()))]
    #[case(
        "loops without end",
        "given: a\nIt timed out.",
        "given: a",
        Cause::Looped
    )]
    #[case("not written yet", "Replace the `todo!()` with your code: add.", "", Cause::NotWritten("add".into()))]
    fn an_old_message_gives_back_its_parts(
        #[case] headline: &str,
        #[case] rest: &str,
        #[case] given: &str,
        #[case] cause: Cause,
    ) {
        assert_eq!(given_and_cause(headline, rest), (given, cause));
    }
}
