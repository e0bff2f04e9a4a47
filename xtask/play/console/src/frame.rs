//! The frame around every terminal game: title, keys, help, and a notice if the window is too
//! small.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};
use user_text::{tr, tr_count};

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
            let plea = tr!(
                "The terminal is too small: {width} by {height}. This game needs {least_width} by \
                 {least_height}. Enlarge it, or press q.",
                width = area.width,
                height = area.height,
                least_width = least.width,
                least_height = least.height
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
        Line::from(tr!("printed: {text}", text = printed.unwrap_or_default()).yellow())
            .render(print, buffer);
        let text = |text: String| Paragraph::new(text).wrap(Wrap { trim: false });
        let keys = match self.page {
            Page::Game => {
                self.screen.draw(body, buffer);
                format!(
                    "{}  {}",
                    user_text::translated(S::KEYS),
                    tr!("? help  q quit")
                )
            }
            Page::Help => {
                text(format!("\n{}", user_text::translated(S::HELP))).render(body, buffer);
                tr!("? whose code runs  any other key: back")
            }
            Page::Credits => {
                text(self.credit_page()).render(body, buffer);
                tr!("any key: back")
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
            0 => tr!("solution code"),
            count => tr_count!(
                count,
                "{count} step is yours",
                "{count} steps are yours",
                count = count
            ),
        }
    }

    fn credit_page(&self) -> String {
        let mut paragraphs = vec![tr!("The game runs your finished steps, right or wrong.")];
        for author in Author::ALL {
            let steps = self.credits.steps_by(author);
            if !steps.is_empty() {
                paragraphs.push(tr!(
                    "{author}: {steps}",
                    author = author.label(),
                    steps = steps.join(", ")
                ));
            }
        }
        paragraphs.push(tr!("If the game freezes in an endless loop, press Ctrl-C."));
        format!("\n{}", paragraphs.join("\n\n"))
    }
}
