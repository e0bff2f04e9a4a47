//! A game's plain output, and the capture of the student's own prints.
//!
//! `cargo xtask play` gives the steps the macros below in place of the standard ones. While a game
//! is on screen, the latest print shows on a line of its own instead of garbling the game.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use user_text::tr;

use crate::web::wire::PRINTED_LINES;

/// How much of a printed line a page shows.
const LINE_BYTES: usize = 400;

/// Printed lines not yet sent to the page, or `None` outside a browser. The last may be unfinished.
static KEPT: Mutex<Option<VecDeque<String>>> = Mutex::new(None);

/// The latest print, or `None` unless a game has taken over the terminal.
static LATEST: Mutex<Option<String>> = Mutex::new(None);

/// Prints to standard output, escaped. Returns `false` if that fails, as when a pipe is closed.
pub fn print(text: impl Display) -> bool {
    io::stdout()
        .write_all(escape(&text.to_string()).as_bytes())
        .is_ok()
}

/// Says why a game cannot start, and gives the status of a usage error.
pub fn refuse(reason: impl Display) -> ExitCode {
    let message = tr!("error: {reason}", reason = escape(&reason.to_string()));
    std::eprintln!("{message}");
    ExitCode::from(2)
}

/// Escapes the control characters in `text`, including tabs, which would shift the screen.
pub fn escape(text: &str) -> String {
    user_text::escape_controls(text).replace('\t', "\\t")
}

/// Receives a print from a step. With no screen or page it goes to standard error, so that it
/// cannot spoil a transcript or a CSV file.
pub fn caught(text: fmt::Arguments) {
    // Format before locking: formatting runs the student's code, which may print in turn.
    let text = escape(&text.to_string());
    if let Some(lines) = kept().as_mut() {
        return keep(lines, &text);
    }
    match latest().as_mut() {
        Some(latest) => *latest = text.split_whitespace().collect::<Vec<_>>().join(" "),
        None => std::eprint!("{text}"),
    }
}

fn keep(lines: &mut VecDeque<String>, text: &str) {
    for (index, part) in text.split('\n').enumerate() {
        if index > 0 || lines.is_empty() {
            lines.push_back(String::new());
        }
        if let Some(line) = lines.back_mut() {
            line.extend(part.chars().take(LINE_BYTES.saturating_sub(line.len())));
        }
        if lines.len() > PRINTED_LINES {
            lines.pop_front();
        }
    }
}

/// Starts buffering prints for [`take_prints`].
pub(crate) fn keep_prints() {
    *kept() = Some(VecDeque::new());
}

pub(crate) fn take_prints() -> Vec<String> {
    let mut lines = Vec::from(kept().as_mut().map(std::mem::take).unwrap_or_default());
    lines.pop_if(|open| open.is_empty());
    lines
}

fn kept() -> MutexGuard<'static, Option<VecDeque<String>>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn latest() -> MutexGuard<'static, Option<String>> {
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Replaces the standard `print!` in a step, and sends the text to [`caught`].
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::caught(format_args!($($text)*)) };
}

/// Replaces the standard `eprint!` in a step, and sends the text to [`caught`].
#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::caught(format_args!($($text)*)) };
}

/// Replaces the standard `println!` in a step, and sends the text to [`caught`].
#[macro_export]
macro_rules! println {
    () => { $crate::caught(format_args!("\n")) };
    ($($text:tt)*) => { $crate::caught(format_args!("{}\n", format_args!($($text)*))) };
}

/// Replaces the standard `eprintln!` in a step, and sends the text to [`caught`].
#[macro_export]
macro_rules! eprintln {
    ($($text:tt)*) => { $crate::println!($($text)*) };
}

/// Replaces the standard `dbg!` in a step, and sends the text to [`caught`].
#[macro_export]
macro_rules! dbg {
    () => { $crate::println!("[{}:{}]", file!(), line!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::println!("[{}:{}] {} = {:?}", file!(), line!(), stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
