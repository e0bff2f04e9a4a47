//! Turns a test process's exit status, output and journal (its file of events) into test results.

use super::journal::Journal;
use crate::course::KitPath;
use crate::process::{End, Finished};
use crate::toolchain::Location;
use crate::verdict::protocol::{Event, JournalLine};
use crate::verdict::{Cause, Failure, Outcome, TestResult};

/// Parts of each system's error message for a full disk.
const FULL_DISK: [&str; 3] = ["No space left", "uota exceeded", "not enough space"];

/// `names` between the probe's two tests. On one thread, tests run in name order, so `aa_open` sets
/// the limits first and `zz_close` signs the journal last.
pub fn with_probe<'a>(names: &[&'a str]) -> impl Iterator<Item = &'a str> {
    [&["aa_open"], names, &["zz_close"]].concat().into_iter()
}

/// A test process that has ended.
pub struct Ended {
    pub finished: Finished,
    pub journal: Journal,
}

impl Ended {
    /// Whether a full disk could explain the failure: a write failed, or no cause was recorded.
    pub fn may_be_the_disk(&self) -> bool {
        let events = self.events(|_| true);
        match stopped(&self.finished, &events, self.journal.is_proven) {
            Some(cause) => matches!(cause, Cause::Exited(_) | Cause::Crashed(_)),
            None if self.finished.succeeded() => false,
            None => {
                let mut messages = panics(&events).peekable();
                let is_full = |message: &str| FULL_DISK.iter().any(|words| message.contains(words));
                messages.peek().is_none() || messages.any(is_full)
            }
        }
    }

    fn events(&self, is_wanted: impl Fn(&JournalLine) -> bool) -> Vec<&Event> {
        let entries = self.journal.entries.iter().filter(|entry| is_wanted(entry));
        entries.map(|entry| &entry.event).collect()
    }

    /// The result of a process that ran only the test `name`. `prefix` is the module path before
    /// each test's name in this program.
    pub fn result(&self, name: &str, prefix: &str) -> TestResult {
        let finished = &self.finished;
        let (events, is_proven) = (self.events(|_| true), self.journal.is_proven);
        let should_panic = !finished
            .output
            .contains(&format!("test {prefix}{name} ... "))
            && finished
                .output
                .contains(&format!("{name} - should panic ... "));
        let printed = printed_by(name, prefix, &finished.output, is_proven);
        let failure = match stopped(finished, &events, is_proven) {
            Some(Cause::Exited(code)) if fakes_success(&printed) => {
                Some(Cause::FakeSuccess(Some(code)).into())
            }
            Some(cause) => Some(cause.into()),
            None if fakes_success(&printed) => Some(Cause::FakeSuccess(None).into()),
            None if finished.succeeded() && is_clean(name, &events, should_panic) => None,
            None => Some(first_complaint(&events)),
        };
        TestResult {
            printed,
            ..test_result(name, &events, failure)
        }
    }

    /// The results of a process that ran the tests `names`, if all ended and printed nothing.
    pub fn quiet_results(&self, names: &[&str], prefix: &str) -> Option<Vec<TestResult>> {
        let passes = quiet_passes(names, prefix, &self.finished.output)?;
        if !self.journal.is_proven || self.finished.succeeded() == passes.contains(&false) {
            return None;
        }
        let result = |(name, has_passed): (&&str, bool)| {
            let thread = format!("{prefix}{name}");
            let events = self.events(|entry| entry.thread == thread);
            let failure =
                (!has_passed || !is_clean(name, &events, false)).then(|| first_complaint(&events));
            test_result(name, &events, failure)
        };
        Some(names.iter().zip(passes).map(result).collect())
    }
}

/// Whether the journal allows the test `name` to pass. The exit status is not enough, since a step
/// can fake it. A test may catch another step's `todo!()`, but never its own step's.
fn is_clean(name: &str, events: &[&Event], should_panic: bool) -> bool {
    let own_file = format!("/src/{}.rs", name.split("::").next().unwrap_or(name));
    !events.iter().any(|event| match event {
        Event::Mismatch { .. } => true,
        Event::Unwound => !should_panic,
        Event::Panic { message, file, .. } => {
            matches!(of_panic(message), Cause::NotWritten(_))
                && KitPath::new(file).ends_with(&own_file)
        }
        _ => false,
    })
}

fn panics<'e>(events: &[&'e Event]) -> impl Iterator<Item = &'e str> {
    events.iter().filter_map(|event| match event {
        Event::Panic { message, .. } => Some(message.as_str()),
        _ => None,
    })
}

/// Builds a test's result from its events, with `printed` left empty.
fn test_result(name: &str, events: &[&Event], failure: Option<Failure>) -> TestResult {
    // A test continues after a wrong snapshot, so ignore the rules stated after the mismatch.
    let is_before = |event: &&&Event| !matches!(event, Event::Mismatch { .. });
    let rules = events
        .iter()
        .take_while(is_before)
        .filter_map(|event| match event {
            Event::Rule(rule) => Some(rule),
            _ => None,
        });
    TestResult {
        name: name.to_string(),
        rule: failure.as_ref().and(rules.clone().last()).cloned(),
        functions: rules.map(|rule| rule.function.clone()).collect(),
        outcome: failure.map_or(Outcome::Passed, Outcome::Failed),
        printed: String::new(),
        is_hidden: false,
        is_unsteady: false,
    }
}

/// Whether each of the tests `names` passed, or `None` if `output` has anything but libtest's lines
/// for them. A step can imitate those lines but cannot remove the real ones, so we count.
fn quiet_passes(names: &[&str], prefix: &str, output: &str) -> Option<Vec<bool>> {
    let start = |name: &str| format!("test {prefix}{name} ... ");
    if output.matches(&start("zz_close")).count() != 1 {
        return None;
    }
    let (_, after) = output.split_once(&(start("aa_open") + "ok\n"))?;
    let mut lines = after.lines();
    let passes = names
        .iter()
        .map(|name| match lines.next()?.strip_prefix(&start(name))? {
            "ok" => Some(true),
            "FAILED" => Some(false),
            _ => None,
        });
    let passes = passes.collect::<Option<_>>()?;
    (lines.next()? == start("zz_close") + "ok").then_some(passes)
}

/// Why the test was cut short, or `None` if it ran to its end.
fn stopped(finished: &Finished, events: &[&Event], proven: bool) -> Option<Cause> {
    let says = |words| finished.output.contains(words);
    Some(match (finished.end, events.last()) {
        (End::ReadInput, _) => Cause::ReadInput,
        (End::TooMuchOutput, _) => Cause::PrintedTooMuch,
        (End::TooMuchWritten, _) => Cause::WroteTooMuch,
        (End::TooHeavy, _) => Cause::Looped,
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

/// The failure to report. A wrong value explains more than the assertion's panic that follows it.
fn first_complaint(events: &[&Event]) -> Failure {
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

/// What the test itself printed, without libtest's lines or the runtime's message on an abort.
fn printed_by(name: &str, prefix: &str, output: &str, was_closed: bool) -> String {
    let after = output.split_once(&format!("test {prefix}{name} ... "));
    let mut text = after.map_or("", |(_, after)| after);
    if was_closed
        && let Some((before, _)) = text.rsplit_once(&format!("\ntest {prefix}zz_close ... "))
    {
        let without = |word| before.strip_suffix(word);
        text = without("ok").or(without("FAILED")).unwrap_or(before);
    }
    let last_words = ["has overflowed its stack", "memory allocation of"];
    let own = text
        .lines()
        .take_while(|line| !last_words.iter().any(|words| line.contains(words)));
    own.collect::<Vec<_>>().join("\n").trim_end().to_string()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::quiet("ok\ntest b ... FAILED", Some(vec![true, false]))]
    #[case::printed("hello\nok\ntest b ... ok", None)]
    #[case::printed_ok("ok\ntest b ... ok\nFAILED", None)]
    #[case::imitated(
        "ok\ntest b ... ok\ntest zz_close ... ok\nFAILED\ntest b ... FAILED",
        None
    )]
    fn only_the_runners_own_lines_count(#[case] middle: &str, #[case] expected: Option<Vec<bool>>) {
        let output = format!("test aa_open ... ok\ntest a ... {middle}\ntest zz_close ... ok\n");
        assert_eq!(quiet_passes(&["a", "b"], "", &output), expected);
    }
}
