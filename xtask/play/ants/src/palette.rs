//! The ants on offer, with their costs.

use ants::{Food, Profile};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::Widget;

const CELL_WIDTH: u16 = 16;
const MOST_ROWS: usize = 3;

#[derive(Debug)]
pub struct Palette {
    profiles: Vec<Profile>,
    selected: usize,
    /// The index and screen area of each ant that was last drawn, for the mouse.
    buttons: Vec<(usize, Rect)>,
}

impl Palette {
    /// `profiles` is never empty: the thrower is provided.
    pub fn new(profiles: Vec<Profile>) -> Self {
        Self {
            profiles,
            selected: 0,
            buttons: Vec::new(),
        }
    }

    pub fn selected(&self) -> Profile {
        self.profiles[self.selected]
    }

    pub fn select(&mut self, index: usize) {
        if index < self.profiles.len() {
            self.selected = index;
        }
    }

    pub fn turn(&mut self, by: isize) {
        self.selected =
            (self.selected as isize + by).rem_euclid(self.profiles.len() as isize) as usize;
    }

    pub fn select_at(&mut self, point: Position) {
        if let Some(&(index, _)) = self
            .buttons
            .iter()
            .find(|(_, button)| button.contains(point))
        {
            self.selected = index;
        }
    }

    pub fn height(&self, width: u16) -> u16 {
        self.profiles
            .len()
            .div_ceil(usize::from(width / CELL_WIDTH))
            .min(MOST_ROWS) as u16
    }

    /// Draws the palette. An ant that costs too much is grey, with its cost in brackets.
    pub fn draw(&mut self, food: Food, area: Rect, buffer: &mut Buffer) {
        let columns = usize::from(area.width / CELL_WIDTH);
        let page = columns * MOST_ROWS;
        self.buttons.clear();
        for (index, profile) in self
            .profiles
            .iter()
            .enumerate()
            .skip(self.selected / page * page)
            .take(page)
        {
            let (column, row) = ((index % columns) as u16, (index % page / columns) as u16);
            let button = Rect::new(area.x + column * CELL_WIDTH, area.y + row, CELL_WIDTH, 1);
            let mark = if index == self.selected { '>' } else { ' ' };
            let label = format!("{mark}{} {:.9}", profile.symbol, profile.name);
            let span: Span = if profile.cost <= food {
                format!("{label} {}", profile.cost.0).bold()
            } else {
                format!("{label} ({})", profile.cost.0).dark_gray()
            };
            if index == self.selected {
                span.reversed()
            } else {
                span
            }
            .render(button, buffer);
            self.buttons.push((index, button));
        }
    }
}
