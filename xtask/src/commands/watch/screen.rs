//! The output of `watch`, cut to fit the terminal so that the verdict never scrolls away.

use std::fmt::Display;
use std::io;

use crossterm::{cursor, execute, terminal};
use textwrap::core::display_width;
use user_text::tr;

use crate::report::{Tone, show, soft_wrapped};

/// Standard output, one view at a time. A view is all that is printed between two clears.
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
        soft_wrapped(text, self.columns).lines().map(rows).sum()
    }

    /// The first non-empty lines of `text` that fit, and the room that is left.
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
            let prompt = room.rows_for(&hidden_lines_notice()) + room.rows_for(&keys(true));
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

    /// Prints the keys that the student can press. The cursor stays on that line, to save a row.
    pub fn prompt(&self, has_hints: bool) -> io::Result<()> {
        if !self.is_interactive {
            let waiting = tr!("Waiting for a file to be saved. Ctrl-C quits.");
            return show(format!("\n{}\n", Tone::Action.paint(waiting)));
        }
        let more = self.has_hidden_lines.then(hidden_lines_notice);
        let more = Tone::Careful.paint(more.unwrap_or_default());
        show(format!("{more}\n{}", Tone::Action.paint(keys(has_hints))))
    }

    /// Erases the prompt, so that what comes next starts on an empty line.
    pub fn end_prompt(&self) -> io::Result<()> {
        if !self.is_interactive {
            return Ok(());
        }
        let clear = terminal::Clear(terminal::ClearType::CurrentLine);
        execute!(io::stdout(), clear, cursor::MoveToColumn(0))
    }
}

fn keys(has_hints: bool) -> String {
    if has_hints {
        tr!("Save a file, or press: h hint  e edit  n next  l list  p play  c check  q quit")
    } else {
        tr!("Save a file, or press: e edit  n next  l list  p play  c check  q quit")
    }
}

fn hidden_lines_notice() -> String {
    tr!("Some lines are hidden. Press m to see them all.")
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
