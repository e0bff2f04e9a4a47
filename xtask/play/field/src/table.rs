//! The table of parameters in a terminal.

use field::Parameters;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::knobs::{COLUMNS, Knob, ROWS, column_labels, row_labels};

const LABEL_WIDTH: u16 = 9;
const CELL_WIDTH: u16 = 7;

pub const WIDTH: u16 = LABEL_WIDTH + CELL_WIDTH * COLUMNS as u16;
pub const HEIGHT: u16 = ROWS as u16 + 1;

/// The table, with one cell selected.
#[derive(Debug, Default)]
pub struct Table {
    pub selected: Knob,
    area: Rect,
}

impl Table {
    pub fn walk(&mut self, right: isize, down: isize) {
        let Knob { row, column } = &mut self.selected;
        *column = column.saturating_add_signed(right).min(COLUMNS - 1);
        *row = row.saturating_add_signed(down).min(ROWS - 1);
    }

    /// Selects the cell at `point`, and tells whether there is one.
    pub fn select_at(&mut self, point: Position) -> bool {
        let is_a_cell = self.area.contains(point);
        if is_a_cell {
            self.selected.column = usize::from((point.x - self.area.x) / CELL_WIDTH);
            self.selected.row = usize::from(point.y - self.area.y);
        }
        is_a_cell
    }

    pub fn draw(&mut self, all: Parameters, area: Rect, buffer: &mut Buffer) {
        self.area = Rect::new(
            area.x + LABEL_WIDTH,
            area.y + 1,
            WIDTH - LABEL_WIDTH,
            HEIGHT - 1,
        );
        for (row, label) in row_labels().into_iter().enumerate() {
            buffer.set_span(area.x, self.area.y + row as u16, &label.into(), LABEL_WIDTH);
        }
        for (column, name) in column_labels().into_iter().enumerate() {
            let x = self.area.x + column as u16 * CELL_WIDTH;
            buffer.set_span(x, area.y, &format!("{name:>6}").bold(), CELL_WIDTH);
            for row in 0..ROWS {
                let knob = Knob { row, column };
                let value = knob.text(all).unwrap_or_else(|| "-".to_string());
                let cell: Span = if knob == self.selected {
                    format!("[{value:>5}]").reversed()
                } else {
                    format!(" {value:>5} ").into()
                };
                buffer.set_span(x, self.area.y + row as u16, &cell, CELL_WIDTH);
            }
        }
    }
}
