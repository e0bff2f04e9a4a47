//! Prints no more than the terminal can show, so that the verdict never scrolls away.

use std::fmt::Display;
use std::io;

use crossterm::{cursor, execute, terminal};
use textwrap::core::display_width;

use crate::report::{Tone, show};

const HINT_KEY: &str = "h hint  ";
const KEYS: &str = "Save a file, or press: h hint  e edit  n next  l list  p play  c check  q quit";
const NO_KEYS: &str = "Waiting for a file to be saved. Ctrl-C quits.";
const MORE: &str = "Some lines are hidden. Press m to see them all.";

/// Standard output, one view at a time.
pub struct Screen {
    is_interactive: bool,
    /// What is left of the terminal, if this view must fit in it.
    room: Option<Room>,
    /// The view with nothing left out.
    whole: String,
    has_hidden_lines: bool,
}

#[derive(Clone, Copy)]
struct Room {
    columns: usize,
    rows: usize,
}

impl Room {
    fn rows_for(self, text: &str) -> usize {
        let rows = |line| display_width(line).div_ceil(self.columns).max(1);
        text.lines().map(rows).sum()
    }

    /// The first lines of `text`, without the empty ones, and the room that they leave.
    fn fill(mut self, text: &str) -> (String, Self) {
        let mut kept = String::new();
        for line in text.lines().filter(|line| !line.is_empty()) {
            let Some(left) = self.rows.checked_sub(self.rows_for(line)) else {
                // Nothing may follow a cut, or it would seem to continue the text.
                self.rows = 0;
                break;
            };
            self.rows = left;
            kept += &format!("{line}\n");
        }
        (kept, self)
    }
}

impl Screen {
    pub fn new(is_interactive: bool) -> Self {
        Self {
            is_interactive,
            room: None,
            whole: String::new(),
            has_hidden_lines: false,
        }
    }

    /// Starts a new view.
    pub fn clear(&mut self) -> io::Result<()> {
        *self = Self::new(self.is_interactive);
        if !self.is_interactive {
            return show("\n");
        }
        if let Ok((columns @ 1.., rows @ 1..)) = terminal::size() {
            let mut room = Room {
                columns: columns.into(),
                rows: rows.into(),
            };
            let prompt = room.rows_for(MORE) + room.rows_for(KEYS);
            room.rows = room.rows.saturating_sub(prompt);
            self.room = Some(room);
        }
        let clear = terminal::Clear(terminal::ClearType::All);
        execute!(io::stdout(), clear, cursor::MoveTo(0, 0))
    }

    /// Prints as much of `text` as fits.
    pub fn add(&mut self, text: impl Display) -> io::Result<()> {
        self.add_or(&text, &text)
    }

    /// Prints `text` if it fits, and otherwise as much of `shorter` as fits.
    pub fn add_or(&mut self, text: impl Display, shorter: impl Display) -> io::Result<()> {
        let text = text.to_string();
        self.whole += &text;
        let Some(room) = &mut self.room else {
            return show(text);
        };
        if let Some(left) = room.rows.checked_sub(room.rows_for(&text)) {
            room.rows = left;
            return show(text);
        }
        let (kept, left) = room.fill(&shorter.to_string());
        *room = left;
        let count = |text: &str| text.lines().filter(|line| !line.is_empty()).count();
        self.has_hidden_lines |= count(&kept) < count(&text);
        show(kept)
    }

    /// Prints the view again, however long it is.
    pub fn show_whole(&mut self) -> io::Result<()> {
        let whole = std::mem::take(&mut self.whole);
        self.clear()?;
        self.room = None;
        self.add(whole)
    }

    pub fn has_hidden_lines(&self) -> bool {
        self.has_hidden_lines
    }

    /// Says what the student can do. The cursor stays on that line, which saves a row.
    pub fn prompt(&self, has_hints: bool) -> io::Result<()> {
        if !self.is_interactive {
            return show(format!("\n{}\n", Tone::Action.paint(NO_KEYS)));
        }
        let more = if self.has_hidden_lines { MORE } else { "" };
        let keys = KEYS.replace(HINT_KEY, if has_hints { HINT_KEY } else { "" });
        let (more, keys) = (Tone::Careful.paint(more), Tone::Action.paint(keys));
        show(format!("{more}\n{keys}"))
    }

    /// Erases the keys, so that what comes next starts on an empty line.
    pub fn end_prompt(&self) -> io::Result<()> {
        if !self.is_interactive {
            return Ok(());
        }
        let clear = terminal::Clear(terminal::ClearType::CurrentLine);
        execute!(io::stdout(), clear, cursor::MoveToColumn(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_line_takes_more_rows_and_its_colours_take_none() {
        let room = Room {
            columns: 4,
            rows: 4,
        };
        let red = Tone::Bad.paint("abcd");
        let (kept, left) = room.fill(&format!("{red}\n\nefghi\njklmn\no\n"));
        assert_eq!((kept, left.rows), (format!("{red}\nefghi\n"), 0));
    }
}
