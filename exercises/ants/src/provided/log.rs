use std::fmt::Display;

use super::{Event, PlaceId};

/// What the screen has to show of a game. Writing to it changes nothing in the game.
#[derive(Debug, Default)]
pub struct Log {
    entries: Vec<LogEntry>,
}

/// One thing to show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LogEntry {
    /// Something that the core did.
    Event(Event),
    /// A line that an insect wrote.
    Line(String),
    /// A shot that an insect drew.
    Shot(Shot),
}

/// A character that flies across the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shot {
    /// Where it starts.
    pub from: PlaceId,
    /// Where it lands.
    pub to: PlaceId,
    /// What it looks like.
    pub symbol: char,
}

impl Log {
    /// Adds a line under the tunnels.
    pub fn write(&mut self, text: impl Display) {
        self.entries.push(LogEntry::Line(text.to_string()));
    }

    /// Makes `symbol` fly from one place to another, in any direction. It hurts nobody.
    pub fn draw_shot(&mut self, from: PlaceId, to: PlaceId, symbol: char) {
        self.entries.push(LogEntry::Shot(Shot { from, to, symbol }));
    }

    /// Returns all that was added since the last call, oldest first.
    pub fn take_entries(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.entries)
    }

    pub(super) fn record(&mut self, event: Event) {
        self.entries.push(LogEntry::Event(event));
    }
}
