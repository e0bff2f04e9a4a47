//! The terminal, if `watch` has one.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal;

use crate::process::Interrupted;
use crate::report::is_dumb_terminal;

/// Whether there is a screen to redraw and a keyboard to read.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb_terminal()
}

/// Raw mode, for as long as this lives. It is left while anything is printed or run, so that
/// line ends and Ctrl-C keep their usual meaning.
pub struct Keyboard(());

impl Keyboard {
    pub fn take() -> io::Result<Self> {
        terminal::enable_raw_mode().map(Self)
    }

    /// The letter that is typed within `patience`, if any.
    pub fn key(&self, patience: Duration) -> Result<Option<char>> {
        if event::poll(patience)?
            && let Event::Key(key) = event::read()?
            && let (KeyCode::Char(letter), false) = (key.code, key.is_release())
        {
            if letter == 'c' && key.modifiers == KeyModifiers::CONTROL {
                return Err(Interrupted.into());
            }
            return Ok(Some(letter.to_ascii_lowercase()));
        }
        Ok(None)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing to give back.
        let _ = terminal::disable_raw_mode();
    }
}
