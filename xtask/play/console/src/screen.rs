//! The [`Screen`] trait that a terminal game implements, and the input that it receives.

use std::ops::Range;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect, Size};

/// A mouse button, or a turn of the wheel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    /// The main button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, away from the player.
    WheelUp,
    /// The wheel, towards the player.
    WheelDown,
}

/// What the player did. `q`, `?` and Ctrl-C never reach a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// A key. Letters are in lower case.
    Key(KeyCode),
    /// The mouse, at a position of the whole terminal.
    Mouse(Button, Position),
}

/// The digit on the key that types `key`. On a French or Belgian AZERTY keyboard, the top row types
/// signs unless Shift is held. One of them is `-`, so a game tries its own keys first.
pub fn digit(key: char) -> Option<usize> {
    const ROWS: [&str; 3] = ["0123456789", "à&é\"'(-è_ç", "à&é\"'(§è!ç"];
    ROWS.iter()
        .find_map(|row| row.chars().position(|other| other == key))
}

/// A game in a terminal.
pub trait Screen {
    /// The smallest terminal that the game fits in.
    const LEAST_SIZE: Size = Size::new(80, 24);

    /// The main keys, for the bottom line.
    const KEYS: &str;
    /// The rules and all the keys, shown by `?`.
    const HELP: &str;

    /// The text of the top line.
    fn title(&self) -> String;

    /// Draws the game. `self` is mutable so that the game can record positions for the mouse.
    fn draw(&mut self, area: Rect, buffer: &mut Buffer);

    /// Reacts to the player.
    fn input(&mut self, input: Input);

    /// Lets time pass, and tells whether there is something new to draw.
    fn tick(&mut self, _elapsed: Duration) -> bool {
        false
    }
}

/// The range of `all` rows or columns to show when there is `room` for only some. Scrolls from
/// `start` just enough to include `cursor`.
pub fn window(start: usize, cursor: usize, room: usize, all: usize) -> Range<usize> {
    let shown = room.min(all);
    let start = start
        .max((cursor + 1).saturating_sub(shown))
        .min(cursor)
        .min(all - shown);
    start..start + shown
}
