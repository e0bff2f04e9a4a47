//! Reads single key presses for `watch`, if it runs in a terminal.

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

/// Holds the terminal in raw mode until dropped. Drop it before printing or running anything, so
/// that line ends and Ctrl-C keep their usual meaning.
pub struct Keyboard(());

impl Keyboard {
    pub fn take() -> io::Result<Self> {
        terminal::enable_raw_mode().map(Self)
    }

    /// The letter typed within `timeout`, in lower case. Ctrl-C gives the error [`Interrupted`].
    pub fn key(&self, timeout: Duration) -> Result<Option<char>> {
        if event::poll(timeout)?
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
        // If the terminal is gone, there is no mode to restore.
        let _ = terminal::disable_raw_mode();
    }
}
