//! Shows progress while the judge compiles and tests.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use user_text::tr;

use super::layout::{self, Label};
use super::{Page, StatusLine, Tone, terminal, wording};
use crate::process::lock;
use crate::verdict::{Fault, Progress, StepVerdict};

/// When standard error is not a terminal, a build prints one line for this many crates.
const CRATES_FOR_A_LINE: usize = 10;

/// Shows [`Progress`] on standard error, from any thread.
#[derive(Debug, Default)]
pub struct ProgressDisplay(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    line: StatusLine,
    /// How many crates had been built when the build last printed a line.
    logged: usize,
    has_ended: bool,
}

impl ProgressDisplay {
    /// Replaces the status line with `text`.
    pub fn set(&self, text: impl Display) {
        lock(&self.0).line.set(text);
    }

    /// Erases the status line and ignores further progress. Call it before printing the verdict.
    pub fn end(&self) {
        self.set("");
        lock(&self.0).has_ended = true;
    }

    /// Prints `painted` as lasting output, which the status line does not overwrite.
    pub fn print(&self, painted: impl Display) {
        lock(&self.0).line.interrupt(painted);
    }

    pub fn show(&self, progress: Progress) {
        if lock(&self.0).has_ended {
            return;
        }
        match progress {
            Progress::Step(step) => self.set(tr!("Checking {step}…", step = step.id)),
            Progress::FirstResult(verdict) => self.print(first_result(verdict)),
            Progress::Libraries { done, total } => {
                let text = tr!(
                    "Building the kit's libraries, once: {done} of {total} crates",
                    done = done,
                    total = total
                );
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

/// A short, early report of a step's failure in the student's own game. It is shown while the judge
/// builds other mixes (combinations of the student's files, stubs and solutions).
fn first_result(verdict: &StepVerdict) -> Page {
    let mut page = Page::default();
    let failure = verdict.questions.iter().find_map(|q| q.main_failure());
    let (headline, mut rows) = if let Some((test, failure)) = failure {
        (wording::headline(&failure.cause), layout::of_test(test))
    } else if let Some(Fault::Errors(errors)) = &verdict.fault
        && let Some(error) = errors.first()
    {
        (tr!("does not compile"), layout::of_error(error))
    } else {
        return page;
    };
    if failure.is_some() {
        rows.retain(|row| matches!(row.label, Label::Rule | Label::Where));
    }
    let id = &verdict.step;
    let heading = tr!(
        "First result for {id}: {headline}",
        id = id,
        headline = headline
    );
    page.heading(Tone::Careful, heading);
    terminal::write(&mut page, rows);
    page.gap();
    page
}
