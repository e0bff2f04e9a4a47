//! Turns a panic in a step into a message that names the step.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::mpsc;
use std::{fmt, thread};

use user_text::tr;

use crate::web::wire;
use crate::{Credits, refuse};

pub const STACK_BYTES: usize = 64 << 20;

/// A panic, with its source location.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Crash {
    message: String,
    file: String,
    line: u32,
    /// The id of the step whose file panicked, if the file is a step's.
    step: Option<String>,
}

/// Runs code that needs no screen, and reports its panic if it has one.
pub fn run_plain(game: impl FnOnce()) -> ExitCode {
    guarded(game).map_or_else(Crash::report, |()| ExitCode::SUCCESS)
}

/// Runs `set_up`, which may call the student's code. An error or a panic is reported, and becomes
/// the status to exit with.
pub fn prepare<T>(set_up: impl FnOnce(&Credits) -> Result<T, String>) -> Result<T, ExitCode> {
    let prepared = guarded(|| set_up(&Credits::from_environment()));
    prepared.map_err(Crash::report)?.map_err(refuse)
}

/// A thread with a large stack, so that a recursive answer can cross a grid of a fair size.
pub fn roomy_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs `game`, and returns any panic instead of printing it.
pub fn guarded<T>(game: impl FnOnce() -> T) -> Result<T, Crash> {
    let (sender, crashes) = mpsc::channel();
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let payload = info.payload();
        let text = payload.downcast_ref::<&str>().map(ToString::to_string);
        let file = info
            .location()
            .map_or("", |at| at.file())
            .replace('\\', "/");
        let _ = sender.send(Crash {
            step: Credits::from_environment().step_in(&file).map(String::from),
            message: (text.or_else(|| payload.downcast_ref().cloned())).unwrap_or_default(),
            file,
            line: info.location().map_or(0, |at| at.line()),
        });
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(game));
    panic::set_hook(usual);
    result.map_err(|_| crashes.try_iter().last().unwrap_or_default())
}

impl Crash {
    /// Prints the crash for the student, and returns a failing exit status.
    pub fn report(self) -> ExitCode {
        std::eprintln!("{self}");
        ExitCode::FAILURE
    }
}

impl From<Crash> for wire::Crash {
    fn from(crash: Crash) -> Self {
        Self {
            cause: wire::Cause::Panic,
            message: crash.message,
            at: (crash.line > 0).then_some((crash.file, crash.line)),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file, line, step, ..
        } = self;
        let place = format!("{file}:{line}");
        let is_unwritten = self.message.starts_with("not yet implemented");
        let headline = match (step, is_unwritten) {
            (Some(step), true) => tr!(
                "{step} is not written yet: see {place}",
                step = step,
                place = place
            ),
            (Some(step), false) => tr!("{step} panicked at {place}", step = step, place = place),
            (None, true) => tr!("Some code is not written yet: see {place}", place = place),
            (None, false) => tr!("Some code panicked at {place}", place = place),
        };
        writeln!(f, "{headline}")?;
        if !is_unwritten {
            writeln!(f, "  {}", crate::escape(&self.message))?;
        }
        f.write_str(&match step {
            Some(step) => tr!("`cargo xtask check {step}` may say more.", step = step),
            None => tr!("If that file is provided, one of your files gave it a wrong value."),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(step: Option<&str>, file: &str, message: &str) -> String {
        let (file, message) = (file.to_string(), message.to_string());
        let line = 7;
        Crash {
            message,
            file,
            line,
            step: step.map(String::from),
        }
        .to_string()
    }

    #[test]
    fn a_step_is_named_by_its_id() {
        assert_eq!(
            shown(
                Some("ants/wall_ant"),
                "exercises/ants/src/s03_wall_ant.rs",
                "oops\x1b"
            ),
            "ants/wall_ant panicked at exercises/ants/src/s03_wall_ant.rs:7\n  oops\\u{1b}\n\
             `cargo xtask check ants/wall_ant` may say more."
        );
    }

    #[test]
    fn provided_code_is_no_step() {
        let text = shown(None, "exercises/ants/src/some_file.rs", "oops");
        assert!(text.starts_with("Some code panicked"), "{text}");
    }
}
