//! What a person sees while the judge works.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use super::{Page, StatusLine, Tone, wording};
use crate::process::lock;
use crate::verdict::{Fault, Progress, StepVerdict};

/// In a log, a long build gets a line for every so many crates.
const CRATES_FOR_A_LINE: usize = 10;

/// Shows [`Progress`] on standard error, from any thread.
#[derive(Debug, Default)]
pub struct ProgressDisplay(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    line: StatusLine,
    /// How many crates were built when the log last said so.
    logged: usize,
    has_ended: bool,
}

impl ProgressDisplay {
    /// Says what is going on, until there is something newer to say.
    pub fn set(&self, text: impl Display) {
        lock(&self.0).line.set(text);
    }

    /// Erases the line, and shows no more of what the judge does: the verdict is about to be printed.
    pub fn end(&self) {
        self.set("");
        lock(&self.0).has_ended = true;
    }

    /// Prints `painted` for good.
    pub fn print(&self, painted: impl Display) {
        lock(&self.0).line.interrupt(painted);
    }

    /// Shows what the judge tells.
    pub fn show(&self, progress: Progress) {
        if lock(&self.0).has_ended {
            return;
        }
        match progress {
            Progress::Step(step) => self.set(format!("Checking {}…", step.id)),
            Progress::FirstResult(verdict) => self.print(first_result(verdict)),
            Progress::Libraries { done, total } => {
                let text = format!("Building the kit's libraries, once: {done} of {total} crates");
                let mut state = lock(&self.0);
                if io::stderr().is_terminal() {
                    state.line.set(text);
                } else if done >= state.logged + CRATES_FOR_A_LINE {
                    state.logged = done;
                    state.line.interrupt(text + "\n");
                }
            }
        }
    }
}

/// A step's failure in the student's own game, in a few lines, while other mixes are built.
fn first_result(verdict: &StepVerdict) -> Page {
    let mut page = Page::default();
    let mut heading = |headline: &str| {
        let id = &verdict.step.id;
        let text = format!("First result for {id}: {headline}");
        page.heading(Tone::Careful, text);
    };
    let mut failures = verdict.questions.iter().filter_map(|q| q.main_failure());
    let at = if let Some((test, failure)) = failures.next() {
        heading(wording::headline(&failure.cause));
        if let Some(rule) = &test.rule {
            page.field("rule", &rule.text);
        }
        &failure.at
    } else if let Some(Fault::Errors(errors)) = &verdict.fault
        && let Some(error) = errors.first()
    {
        heading("does not compile");
        page.field("what", error.text.lines().next().unwrap_or_default());
        &error.at
    } else {
        return page;
    };
    if let Some(at) = at {
        page.action("where", at);
    }
    page.gap();
    page
}
