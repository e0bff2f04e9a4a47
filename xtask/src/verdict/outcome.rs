//! From what a test process did to what it means.

use super::event::{Event, Statement};
use crate::course::StepId;
use crate::process::{End, Finished};
use crate::toolchain::Location;

/// One test, run once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestResult {
    /// Its path in the test crate.
    pub name: String,
    /// How it went.
    pub outcome: Outcome,
    /// The rules that it stated, in order.
    pub rules: Vec<Statement>,
    /// What the code under test printed.
    pub printed: String,
    /// Whether it is one of the instructor's own, of which students learn only the outcome.
    pub is_hidden: bool,
}

/// How a test went.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// It ran to its end, and all its rules held.
    Passed,
    /// It did not.
    Failed(Failure),
    /// It was not run, because an earlier test of its question ran away.
    Skipped,
}

/// A test's failure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    /// What happened.
    pub cause: Cause,
    /// The line to look at.
    pub at: Option<Location>,
}

/// What happened in a test that failed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// The code gave a wrong result.
    Mismatch {
        /// What the rule asks for.
        expected: String,
        /// What the code did.
        actual: String,
    },
    /// It reached a `todo!()`, with this note.
    NotWritten(String),
    /// It reached the `todo!()` of this later step, which is a stub while an earlier one is judged.
    CallsLaterStep(StepId),
    /// It panicked, with this message.
    Panicked(String),
    /// It used up its processor time.
    Looped,
    /// It slept or was blocked for too long.
    Stalled,
    /// It printed more than the limit.
    PrintedTooMuch,
    /// It allocated more than the limit.
    OutOfMemory,
    /// It overflowed its stack.
    StackOverflow,
    /// It read standard input.
    ReadInput,
    /// It ended the process with this code.
    Exited(i32),
    /// It printed a test runner's line of success, and maybe exited with this code.
    FakeSuccess(Option<i32>),
    /// The process died in some other way.
    Crashed(String),
}

impl Cause {
    /// Whether the code had to be stopped, so that running it again would only cost time.
    pub fn is_runaway(&self) -> bool {
        matches!(
            self,
            Self::Looped | Self::Stalled | Self::PrintedTooMuch | Self::OutOfMemory
        )
    }
}

impl TestResult {
    /// The failure, if it is one.
    pub fn failure(&self) -> Option<&Failure> {
        match &self.outcome {
            Outcome::Failed(failure) => Some(failure),
            Outcome::Passed | Outcome::Skipped => None,
        }
    }

    /// Whether it had to be stopped.
    pub fn ran_away(&self) -> bool {
        self.failure().is_some_and(|f| f.cause.is_runaway())
    }

    /// The rule that it was checking when it ended.
    pub fn rule(&self) -> Option<&Statement> {
        self.rules.last()
    }

    pub(super) fn skipped(name: &str) -> Self {
        Self {
            name: name.to_string(),
            outcome: Outcome::Skipped,
            rules: Vec::new(),
            printed: String::new(),
            is_hidden: false,
        }
    }

    /// Reads an ended process and its journal. Only a journal that gives `token` back proves
    /// that the test came to its end.
    pub(super) fn of(name: &str, finished: &Finished, events: &[Event], token: u64) -> Self {
        let proven = (events.iter())
            .any(|event| matches!(event, Event::Finished { token: given } if *given == token));
        let printed = printed_by(name, &finished.output, proven);
        let stated = events.iter().filter_map(|event| match event {
            Event::Rule(statement) => Some(statement.clone()),
            _ => None,
        });
        let failure = match stopped(finished, events, proven) {
            Some(Cause::Exited(code)) if fakes_success(&printed) => {
                Some(Cause::FakeSuccess(Some(code)).into())
            }
            Some(cause) => Some(cause.into()),
            None if fakes_success(&printed) => Some(Cause::FakeSuccess(None).into()),
            None if finished.succeeded() => None,
            None => Some(first_complaint(events)),
        };
        Self {
            name: name.to_string(),
            outcome: failure.map_or(Outcome::Passed, Outcome::Failed),
            rules: stated.collect(),
            printed,
            is_hidden: false,
        }
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, at: None }
    }
}

/// Why the test did not come to its end, if it did not.
fn stopped(finished: &Finished, events: &[Event], proven: bool) -> Option<Cause> {
    let says = |words| finished.output.contains(words);
    Some(match (finished.end, events.last()) {
        (End::ReadInput, _) => Cause::ReadInput,
        (End::TooMuchOutput, _) => Cause::PrintedTooMuch,
        (End::TimedOut, _) => Cause::Stalled,
        (End::Exited(_), _) if proven => return None,
        _ if events.iter().any(|e| matches!(e, Event::OutOfTime)) => Cause::Looped,
        (_, Some(Event::Stalled)) => Cause::Stalled,
        _ if says("has overflowed its stack") => Cause::StackOverflow,
        _ if says("memory allocation of") => Cause::OutOfMemory,
        (End::Exited(status), _) => match status.code() {
            Some(code @ 0..=255) => Cause::Exited(code),
            _ => Cause::Crashed(status.to_string()),
        },
    })
}

/// A wrong value explains a failure better than the assertion's panic that follows it.
fn first_complaint(events: &[Event]) -> Failure {
    let mismatch = events.iter().find_map(|event| match event {
        Event::Mismatch { expected, actual } => Some(Failure::from(Cause::Mismatch {
            expected: expected.clone(),
            actual: actual.clone(),
        })),
        _ => None,
    });
    let panic = events.iter().find_map(|event| match event {
        Event::Panic {
            message,
            file,
            line,
        } => Some(Failure {
            cause: of_panic(message),
            at: Some(Location::new(file, *line)),
        }),
        _ => None,
    });
    let silent = || Cause::Panicked(String::new()).into();
    mismatch.or(panic).unwrap_or_else(silent)
}

fn of_panic(message: &str) -> Cause {
    let mut prefixes = ["not yet implemented", "not implemented"].iter();
    match prefixes.find_map(|prefix| message.strip_prefix(prefix)) {
        Some(note) => Cause::NotWritten(note.trim_start_matches(": ").to_string()),
        None => Cause::Panicked(message.to_string()),
    }
}

fn fakes_success(printed: &str) -> bool {
    printed.lines().any(|line| {
        let line = line.trim();
        line.starts_with("test result: ok")
            || (line.starts_with("test ") && line.ends_with("... ok"))
    })
}

/// The output without the lines of the test runner and of a dying process.
fn printed_by(name: &str, output: &str, was_closed: bool) -> String {
    let after = output.split_once(&format!("test {name} ... "));
    let mut text = after.map_or("", |(_, after)| after);
    if was_closed && let Some((before, _)) = text.rsplit_once("\ntest zz_close ... ") {
        let without = |word| before.strip_suffix(word);
        text = without("ok").or(without("FAILED")).unwrap_or(before);
    }
    let last_words = ["has overflowed its stack", "memory allocation of"];
    let own = text
        .lines()
        .take_while(|line| !last_words.iter().any(|words| line.contains(words)));
    own.collect::<Vec<_>>().join("\n").trim_end().to_string()
}
