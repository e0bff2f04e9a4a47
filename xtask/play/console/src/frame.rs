//! The frame around every terminal game: title, keys, help, and a notice if the window is too
//! small.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::{Author, Credits, Input, Screen, output};

/// A game in its frame. A frame needs no terminal, so tests can drive it too.
#[derive(Debug)]
pub struct Frame<S> {
    /// The game inside the frame.
    pub screen: S,
    credits: Credits,
    page: Page,
    fits: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Page {
    Game,
    Help,
    Credits,
}

impl<S: Screen> Frame<S> {
    /// Puts `screen` in a frame, with the game showing and not the help.
    pub fn new(screen: S, credits: Credits) -> Self {
        Self {
            screen,
            credits,
            page: Page::Game,
            fits: true,
        }
    }

    /// Passes `input` to the game, unless it is for the help, or the game cannot be seen.
    pub fn input(&mut self, input: Input) {
        let asks = input == Input::Key(KeyCode::Char('?'));
        match self.page {
            Page::Game if asks => self.page = Page::Help,
            Page::Game if self.fits => self.screen.input(input),
            Page::Help if asks => self.page = Page::Credits,
            _ => self.page = Page::Game,
        }
    }

    /// Presses the keys that type `text`.
    pub fn type_keys(&mut self, text: &str) {
        for key in text.chars() {
            self.input(Input::Key(if key == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(key)
            }));
        }
    }

    /// Lets time pass if the game is visible. Returns whether to redraw.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        self.page == Page::Game && self.fits && self.screen.tick(elapsed)
    }

    /// Draws the frame with the game, the help or the credits, or asks for a larger terminal.
    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let least = S::LEAST_SIZE;
        self.fits = area.width >= least.width && area.height >= least.height;
        if !self.fits {
            let plea = format!(
                "The terminal is too small: {} by {}. This game needs {} by {}. Enlarge it, or press q.",
                area.width, area.height, least.width, least.height
            );
            return Paragraph::new(plea)
                .wrap(Wrap { trim: true })
                .render(area, buffer);
        }
        let printed = output::latest().clone().filter(|text| !text.is_empty());
        let [top, body, print, bottom] = area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(printed.is_some().into()),
            Constraint::Length(1),
        ]));
        Line::from(self.whose_code())
            .right_aligned()
            .render(top, buffer);
        Line::from(self.screen.title().bold()).render(top, buffer);
        Line::from(format!("printed: {}", printed.unwrap_or_default()).yellow())
            .render(print, buffer);
        let text = |text: String| Paragraph::new(text).wrap(Wrap { trim: false });
        let keys = match self.page {
            Page::Game => {
                self.screen.draw(body, buffer);
                format!("{}  ? help  q quit", S::KEYS)
            }
            Page::Help => {
                text(format!("\n{}", S::HELP)).render(body, buffer);
                "? whose code runs  any other key: back".to_string()
            }
            Page::Credits => {
                text(self.credit_page()).render(body, buffer);
                "any key: back".to_string()
            }
        };
        Line::from(keys).reversed().render(bottom, buffer);
    }

    /// The screen at this size as text, with no colour: what snapshot tests compare.
    pub fn text(&mut self, width: u16, height: u16) -> String {
        let area = Rect::new(0, 0, width, height);
        let mut buffer = Buffer::empty(area);
        self.draw(area, &mut buffer);
        let line = |y| {
            (0..width)
                .map(|x| buffer[(x, y)].symbol())
                .collect::<String>()
        };
        (0..height)
            .map(|y| line(y).trim_end().to_string() + "\n")
            .collect()
    }

    fn whose_code(&self) -> String {
        match self.credits.steps_by(Author::Student).len() {
            0 => "solution code".to_string(),
            1 => "1 step is yours".to_string(),
            count => format!("{count} steps are yours"),
        }
    }

    fn credit_page(&self) -> String {
        let mut page = "\nThe game runs your finished steps, right or wrong.\n".to_string();
        for author in Author::ALL {
            let steps = self.credits.steps_by(author);
            if !steps.is_empty() {
                page += &format!("\n{}: {}\n", author.label(), steps.join(", "));
            }
        }
        page + "\nIf the game freezes in an endless loop, press Ctrl-C."
    }
}
