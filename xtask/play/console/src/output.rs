//! Plain output, and the student's own prints.
//!
//! `cargo xtask play` gives the steps the macros below in place of the standard ones. While a
//! game holds the screen, the latest print shows on a line of its own instead of all over it.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::web::wire::PRINTED_LINES;

/// How much of a printed line a page shows.
const LINE_BYTES: usize = 400;

/// The lines that a page has yet to get, if the game is in one. The last line is still open.
static KEPT: Mutex<Option<VecDeque<String>>> = Mutex::new(None);

/// The latest print, while prints are being caught.
static LATEST: Mutex<Option<String>> = Mutex::new(None);

/// Prints what a game says, and tells whether anyone is still reading.
pub fn print(text: impl Display) -> bool {
    io::stdout()
        .write_all(escape(&text.to_string()).as_bytes())
        .is_ok()
}

/// Says why a game cannot start, and gives the status of a usage error.
pub fn refuse(reason: impl Display) -> ExitCode {
    std::eprintln!("error: {}", escape(&reason.to_string()));
    ExitCode::from(2)
}

/// `text` with the characters that a terminal would obey spelled out. A tab would shift the screen.
pub fn escape(text: &str) -> String {
    user_text::escape_controls(text).replace('\t', "\\t")
}

/// Takes a print from a step. Off the screen it goes to standard error, so that it cannot spoil
/// a transcript or a CSV file.
pub fn caught(text: fmt::Arguments) {
    // Formatted before locking: it runs the student's code, which may print in turn.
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

/// From now on, prints wait for [`take_prints`].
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

/// Stands in for the standard macro.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::caught(format_args!($($text)*)) };
}

/// Stands in for the standard macro.
#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::caught(format_args!($($text)*)) };
}

/// Stands in for the standard macro.
#[macro_export]
macro_rules! println {
    () => { $crate::caught(format_args!("\n")) };
    ($($text:tt)*) => { $crate::caught(format_args!("{}\n", format_args!($($text)*))) };
}

/// Stands in for the standard macro.
#[macro_export]
macro_rules! eprintln {
    ($($text:tt)*) => { $crate::println!($($text)*) };
}

/// Stands in for the standard macro.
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
