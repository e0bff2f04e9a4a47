//! Draws the part of the colony that fits, and tells which place the mouse is on.

use ants::{Ant, Colony, Colour, Ground, Place, PlaceId, Shot};
use play_console::{Credits, escape, tr, window};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use crate::parts;
use crate::session::Session;

/// A place has a row for its bees, one for its ant, and its floor.
const HEIGHT: u16 = 3;
const WIDTH: u16 = 9;
/// The tunnels' numbers stand in this margin.
const MARGIN: u16 = 4;

#[derive(Debug)]
pub struct Board {
    /// The place that the keys act on. The board scrolls to keep it in view.
    pub cursor: PlaceId,
    corner: PlaceId,
    places: Rect,
}

impl Board {
    pub fn new() -> Self {
        let first = PlaceId {
            tunnel: 0,
            place: 0,
        };
        Self {
            cursor: first,
            corner: first,
            places: Rect::ZERO,
        }
    }

    /// The height that shows every tunnel.
    pub fn height(colony: &Colony) -> u16 {
        colony.layout().tunnels as u16 * HEIGHT + 2
    }

    pub fn place_at(&self, point: Position) -> Option<PlaceId> {
        self.places.contains(point).then(|| PlaceId {
            tunnel: self.corner.tunnel + usize::from((point.y - self.places.y) / HEIGHT),
            place: self.corner.place + usize::from((point.x - self.places.x) / WIDTH),
        })
    }

    pub fn draw(&mut self, session: &Session, area: Rect, buffer: &mut Buffer) {
        let colony = &session.game.colony;
        let layout = colony.layout();
        let room = (
            usize::from((area.height - 2) / HEIGHT),
            usize::from((area.width - 3 - MARGIN) / WIDTH),
        );
        let tunnels = window(
            self.corner.tunnel,
            self.cursor.tunnel,
            room.0,
            layout.tunnels,
        );
        let places = window(self.corner.place, self.cursor.place, room.1, layout.length);
        self.corner = PlaceId {
            tunnel: tunnels.start,
            place: places.start,
        };
        let (width, height) = (places.len() as u16 * WIDTH, tunnels.len() as u16 * HEIGHT);
        let frame = area.centered_horizontally(Constraint::Length(width + MARGIN + 3));
        let frame = Rect {
            height: height + 2,
            ..frame
        };
        self.places = Rect::new(frame.x + 1 + MARGIN, frame.y + 1, width, height);

        let queen = if colony.invaders().is_empty() {
            format!(" ← {} ", tr!("queen")).into()
        } else {
            format!(" ← {} ", tr!("bees have the queen")).red().bold()
        };
        let mut block = Block::bordered()
            .title_bottom(queen)
            .title_bottom(Line::from(format!(" {} → ", tr!("hive"))).right_aligned());
        if tunnels.len() * places.len() < colony.places().len() {
            let note = format!(" {} ", tr!("more with the arrows"));
            block = block.title_bottom(Line::from(note).centered());
        }
        block.render(frame, buffer);
        for place in places.clone() {
            let x = self
                .area_of(PlaceId {
                    place,
                    ..self.corner
                })
                .x;
            buffer.set_span(x + 3, frame.y, &format!(" {place} ").into(), WIDTH);
        }
        for tunnel in tunnels.clone() {
            let y = self
                .area_of(PlaceId {
                    tunnel,
                    ..self.corner
                })
                .y;
            buffer.set_span(frame.x + 1, y + 1, &format!("{tunnel:>2}").into(), MARGIN);
            for place in places.clone() {
                self.draw_place(session, colony.place(PlaceId { tunnel, place }), buffer);
            }
        }
    }

    /// Draws `shot` over the board, if it is in sight. `progress` goes from 0 to 1.
    pub fn draw_shot(&self, shot: Shot, progress: f64, buffer: &mut Buffer) {
        // Measured in places from the top left corner. A student's shot may start or land anywhere.
        let along = |of: fn(PlaceId) -> usize| {
            let [from, to, corner] = [shot.from, shot.to, self.corner].map(|id| of(id) as f64);
            from + (to - from) * progress - corner
        };
        let right = (along(|id| id.place) + 0.5) * f64::from(WIDTH);
        let down = along(|id| id.tunnel) * f64::from(HEIGHT) + 2.0;
        let is_within = |offset: f64, length: u16| (0.0..f64::from(length)).contains(&offset);
        if is_within(right, self.places.width) && is_within(down, self.places.height) {
            let mut symbol = Span::from(escape(&shot.symbol.to_string()));
            if shot.symbol.is_control() || symbol.width() != 1 {
                symbol = "*".into();
            }
            let (x, y) = (self.places.x + right as u16, self.places.y + down as u16);
            buffer.set_span(x, y, &symbol.light_green().bold(), 1);
        }
    }

    fn area_of(&self, id: PlaceId) -> Rect {
        let (right, down) = (
            (id.place - self.corner.place) as u16,
            (id.tunnel - self.corner.tunnel) as u16,
        );
        Rect::new(
            self.places.x + right * WIDTH,
            self.places.y + down * HEIGHT,
            WIDTH,
            HEIGHT,
        )
    }

    fn draw_place(&self, session: &Session, place: &Place, buffer: &mut Buffer) {
        let credits = &session.plan.credits;
        let area = self.area_of(place.id);
        let row = |down| Rect::new(area.x + 1, area.y + down, WIDTH - 1, 1);
        bees(place, session).centered().render(row(0), buffer);
        if let Some(ant) = &place.ant {
            ant_line(ant, credits).centered().render(row(1), buffer);
        }
        let Ground { fill, colour } = parts::ground(place.terrain, credits);
        let colour = match colour {
            Colour::Brown => Color::DarkGray,
            Colour::Blue => Color::LightBlue,
        };
        fill.to_string()
            .repeat(WIDTH.into())
            .fg(colour)
            .render(row(2), buffer);
        if place.id == self.cursor {
            buffer.set_span(area.x, area.y + 1, &"[".bold().reversed(), 1);
            buffer.set_span(area.right(), area.y + 1, &"]".bold().reversed(), 1);
        }
    }
}

/// An ant's picture and armor, then `+` if the ant, or the one inside it, is boosted.
fn ant_line(ant: &Ant, credits: &Credits) -> Line<'static> {
    let is_boosted = ant.inner().unwrap_or(ant).body.is_boosted;
    let boost = if is_boosted { "+" } else { "" };
    Line::from(vec![
        parts::picture(ant, credits).cyan().bold(),
        ant.body.armor.to_string().cyan(),
        boost.magenta().bold(),
    ])
}

/// Each bee with its armor, `z` if slowed and `!` if stunned. If they do not fit, shows the first
/// bee and a count of the rest.
fn bees(place: &Place, session: &Session) -> Line<'static> {
    let mut words: Vec<String> = (place.bees.iter())
        .map(|(id, bee)| {
            let slow = if bee.slow.turns_left > 0 { "z" } else { "" };
            let stun = if session.is_stunned(*id, bee) {
                "!"
            } else {
                ""
            };
            format!("{}{}{slow}{stun}", bee.kind.symbol(), bee.armor)
        })
        .collect();
    if words.len() > 1 && words.join(" ").chars().count() >= WIDTH.into() {
        words = vec![words[0].clone(), format!("+{}", words.len() - 1)];
    }
    Span::from(words.join(" ")).yellow().bold().into()
}
