//! Draws the whole field, at the largest scale that fits.

use field::{Animal, Colour, Field, Position};
use play_console::tr;
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Block, Widget};

use crate::session::topmost;

/// Where the field was drawn, and at what scale.
#[derive(Debug, Clone, Copy, Default)]
pub struct Map {
    area: Rect,
    /// How many cells share a character, across and down.
    across: usize,
    down: usize,
    /// 2 when there is room to make the cells square.
    stretch: u16,
}

impl Map {
    pub fn draw(field: &Field, room: Rect, buffer: &mut Buffer) -> Self {
        let size = field.size();
        let (width, height) = (usize::from(room.width - 2), usize::from(room.height - 2));
        let (across, down) = (size.width.div_ceil(width), size.height.div_ceil(height));
        let (columns, rows) = (size.width.div_ceil(across), size.height.div_ceil(down));
        let stretch = if down == 1 && columns * 2 <= width {
            2
        } else {
            1
        };
        let frame = room.centered(
            Constraint::Length(columns as u16 * stretch + 2),
            Constraint::Length(rows as u16 + 2),
        );
        let mut block = Block::bordered();
        if across * down > 1 {
            let scale = tr!(
                "a character is {across} by {down} cells",
                across = across,
                down = down
            );
            block = block.title_bottom(format!(" {scale} "));
        }
        let map = Self {
            area: block.inner(frame),
            across,
            down,
            stretch,
        };
        block.render(frame, buffer);

        let spot = |position: Position| position.y / down * columns + position.x / across;
        let mut tufts = vec![0; columns * rows];
        for position in size
            .positions()
            .filter(|&position| field.grass(position).active)
        {
            tufts[spot(position)] += 1;
        }
        let shown = topmost(field, columns * rows, spot);
        for (index, (animal, tufts)) in shown.into_iter().zip(tufts).enumerate() {
            let glyph = match animal {
                Some(animal) => letter(animal, field),
                None if tufts * 2 >= across * down => "\"".green(),
                None if tufts > 0 => "'".green(),
                None => continue,
            };
            let (x, y) = ((index % columns) as u16 * stretch, (index / columns) as u16);
            buffer.set_span(map.area.x + x, map.area.y + y, &glyph, 1);
        }
        map
    }

    /// The cell that is drawn at `point`.
    pub fn cell_at(self, point: layout::Position) -> Option<Position> {
        self.area.contains(point).then(|| Position {
            x: usize::from((point.x - self.area.x) / self.stretch) * self.across,
            y: usize::from(point.y - self.area.y) * self.down,
        })
    }
}

fn letter(animal: &Animal, field: &Field) -> Span<'static> {
    let look = animal.species.look();
    if animal.is_weak(&field.parameters) {
        look.letter
            .to_lowercase()
            .to_string()
            .fg(colour(look.colour))
    } else {
        look.letter
            .to_uppercase()
            .to_string()
            .fg(colour(look.colour))
            .bold()
    }
}

pub fn colour(colour: Colour) -> Color {
    match colour {
        Colour::Plain => Color::Reset,
        Colour::Red => Color::LightRed,
        Colour::Yellow => Color::Yellow,
        Colour::Blue => Color::LightBlue,
        Colour::Magenta => Color::Magenta,
        Colour::Cyan => Color::Cyan,
    }
}
