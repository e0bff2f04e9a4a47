//! Draws the part of the grid that fits, and tells which cell the mouse is on.

use minesweeper::{Position, Size, Status};
use play_console::{tr, window};
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::session::{Session, Sight};

/// A window on the grid. Each cell is a character with a gap on each side.
#[derive(Debug)]
pub struct Board {
    /// The cell that the keys act on. The board scrolls to keep it in view.
    pub cursor: Position,
    corner: Position,
    cells: Rect,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self {
            cursor: Position {
                column: size.columns / 2,
                row: size.rows / 2,
            },
            corner: Position { column: 0, row: 0 },
            cells: Rect::ZERO,
        }
    }

    /// The cell that was last drawn at `point`, or just left of it.
    pub fn cell_at(&self, point: layout::Position) -> Option<Position> {
        self.cells.contains(point).then(|| Position {
            column: self.corner.column + usize::from(point.x - self.cells.x) / 2,
            row: self.corner.row + usize::from(point.y - self.cells.y),
        })
    }

    pub fn draw(&mut self, session: &Session, area: Rect, buffer: &mut Buffer) {
        let size = session.terrain.size();
        let room = (
            usize::from((area.width - 3) / 2),
            usize::from(area.height - 2),
        );
        let columns = window(self.corner.column, self.cursor.column, room.0, size.columns);
        let rows = window(self.corner.row, self.cursor.row, room.1, size.rows);
        self.corner = Position {
            column: columns.start,
            row: rows.start,
        };
        let shown = Size {
            columns: columns.len(),
            rows: rows.len(),
        };
        let (width, height) = (shown.columns as u16 * 2, shown.rows as u16);
        let frame = area.centered(
            Constraint::Length(width + 3),
            Constraint::Length(height + 2),
        );
        let mut block = Block::bordered();
        if session.status == Status::Won {
            let cheer = format!(" {} ", tr!("All clear!"));
            block = (block.border_type(BorderType::Double).green())
                .title(cheer.bold().into_centered_line());
        }
        if shown != size {
            let note = tr!("{cell}; the grid scrolls", cell = self.cursor);
            block = block.title_bottom(format!(" {note} "));
        }
        block.render(frame, buffer);
        self.cells = Rect::new(frame.x + 2, frame.y + 1, width, height);

        for offset in shown.positions() {
            let position = Position {
                column: self.corner.column + offset.column,
                row: self.corner.row + offset.row,
            };
            let (x, y) = (
                self.cells.x + offset.column as u16 * 2,
                self.cells.y + offset.row as u16,
            );
            buffer.set_span(x, y, &glyph(session.sight(position)), 1);
            if position == self.cursor {
                buffer.set_span(x - 1, y, &"[".bold(), 1);
                buffer.set_span(x + 1, y, &"]".bold(), 1);
            }
        }
    }
}

fn glyph(sight: Sight) -> Span<'static> {
    const NUMBERS: [Color; 5] = [
        Color::LightBlue,
        Color::Green,
        Color::LightRed,
        Color::Magenta,
        Color::Yellow,
    ];
    match sight {
        Sight::WrongFlag => "x".yellow().bold(),
        Sight::Flag => "F".red().bold(),
        Sight::Exploded => "@".red().bold().reversed(),
        Sight::Mine => "*".bold(),
        Sight::Hidden => "■".dark_gray(),
        Sight::Number(count) => count
            .to_string()
            .fg(NUMBERS[count.clamp(1, NUMBERS.len()) - 1])
            .bold(),
        Sight::Empty => "·".dark_gray(),
    }
}
