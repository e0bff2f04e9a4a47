//! The table of parameters, which the player turns while the field runs.

use field::{Lifespan, Parameters, Probability};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

const ROWS: [&str; 5] = ["lifespan", "chance", "weak at", "gain", "speed"];
const COLUMNS: [&str; 3] = ["grass", "sheep", "wolf"];
const LABEL_WIDTH: u16 = 9;
const CELL_WIDTH: u16 = 7;
/// Above this a lifespan is endless, and the other figures stop.
const MOST: u32 = 50;

pub const WIDTH: u16 = LABEL_WIDTH + CELL_WIDTH * COLUMNS.len() as u16;
pub const HEIGHT: u16 = ROWS.len() as u16 + 1;

/// The table, with one cell selected.
#[derive(Debug, Default)]
pub struct Knobs {
    row: usize,
    column: usize,
    area: Rect,
}

enum Knob<'a> {
    Lifespan(&'a mut Lifespan),
    Chance(&'a mut Probability),
    Steps(&'a mut u32),
    Speed(&'a mut usize),
}

fn knob(all: &mut Parameters, row: usize, column: usize) -> Option<Knob<'_>> {
    let animal = match (column, row) {
        (0, 0) => return Some(Knob::Lifespan(&mut all.grass.lifespan)),
        (0, 1) => return Some(Knob::Chance(&mut all.grass.probability)),
        (0, _) => return None,
        (1, _) => &mut all.sheep,
        _ => &mut all.wolf,
    };
    Some(match row {
        0 => Knob::Lifespan(&mut animal.lifespan),
        1 => Knob::Chance(&mut animal.reproduction),
        2 => Knob::Steps(&mut animal.weak_level),
        3 => Knob::Steps(&mut animal.gain),
        _ => Knob::Speed(&mut animal.speed),
    })
}

impl Knobs {
    pub fn walk(&mut self, right: isize, down: isize) {
        self.column = self
            .column
            .saturating_add_signed(right)
            .min(COLUMNS.len() - 1);
        self.row = self.row.saturating_add_signed(down).min(ROWS.len() - 1);
    }

    /// Selects the cell at `point`, and tells whether there is one.
    pub fn select_at(&mut self, point: Position) -> bool {
        let is_a_cell = self.area.contains(point);
        if is_a_cell {
            self.column = usize::from((point.x - self.area.x) / CELL_WIDTH);
            self.row = usize::from(point.y - self.area.y);
        }
        is_a_cell
    }

    /// Moves the selected figure by `notches`, within its range.
    pub fn turn(&self, all: &mut Parameters, notches: i32) {
        let turned = |value: u32, most| value.saturating_add_signed(notches).min(most);
        match knob(all, self.row, self.column) {
            Some(Knob::Lifespan(lifespan)) => {
                let steps = match *lifespan {
                    Lifespan::Steps(steps) => turned(steps, MOST + 1),
                    Lifespan::Endless => turned(MOST + 1, MOST + 1),
                };
                *lifespan = if steps > MOST {
                    Lifespan::Endless
                } else {
                    Lifespan::Steps(steps.max(1))
                };
            }
            Some(Knob::Chance(chance)) => {
                *chance = Probability::percent(
                    turned((chance.value() * 100.0).round() as u32, 100) as u8,
                );
            }
            Some(Knob::Steps(steps)) => *steps = turned(*steps, MOST),
            Some(Knob::Speed(speed)) => *speed = turned(*speed as u32, MOST) as usize,
            None => {}
        }
    }

    pub fn draw(&mut self, mut all: Parameters, area: Rect, buffer: &mut Buffer) {
        self.area = Rect::new(
            area.x + LABEL_WIDTH,
            area.y + 1,
            WIDTH - LABEL_WIDTH,
            HEIGHT - 1,
        );
        for (row, label) in ROWS.into_iter().enumerate() {
            buffer.set_span(area.x, self.area.y + row as u16, &label.into(), LABEL_WIDTH);
        }
        for (column, name) in COLUMNS.into_iter().enumerate() {
            let x = self.area.x + column as u16 * CELL_WIDTH;
            buffer.set_span(x, area.y, &format!("{name:>6}").bold(), CELL_WIDTH);
            for row in 0..ROWS.len() {
                let value = match knob(&mut all, row, column) {
                    Some(Knob::Lifespan(Lifespan::Endless)) => "∞".to_string(),
                    Some(Knob::Lifespan(lifespan)) => lifespan.to_string(),
                    Some(Knob::Chance(chance)) => format!("{:.2}", chance.value()),
                    Some(Knob::Steps(steps)) => steps.to_string(),
                    Some(Knob::Speed(speed)) => speed.to_string(),
                    None => "-".to_string(),
                };
                let cell: Span = if (row, column) == (self.row, self.column) {
                    format!("[{value:>5}]").reversed()
                } else {
                    format!(" {value:>5} ").into()
                };
                buffer.set_span(x, self.area.y + row as u16, &cell, CELL_WIDTH);
            }
        }
    }
}
