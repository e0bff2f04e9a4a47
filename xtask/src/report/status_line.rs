//! A temporary line on the terminal that says what is going on.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

/// A status line on standard error, shown only on a terminal. Dropping the value erases the line.
#[derive(Debug, Default)]
pub struct StatusLine {
    width: usize,
}

impl StatusLine {
    /// Erases the line, and prints `painted` on standard error as lasting output.
    pub fn interrupt(&mut self, painted: impl Display) {
        self.set("");
        let _ = write!(anstream::stderr(), "{painted}");
    }

    /// Replaces the line.
    pub fn set(&mut self, text: impl Display) {
        if io::stderr().is_terminal() {
            let (text, old) = (text.to_string(), self.width);
            // Spaces rather than an escape code, which not every terminal knows.
            let _ = write!(io::stderr(), "\r{text:old$}\r");
            self.width = text.chars().count();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.width > 0 {
            self.set("");
        }
    }
}
