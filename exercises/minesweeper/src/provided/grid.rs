use std::fmt;

/// A cell's place, counting from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From the left.
    pub column: usize,
    /// From the top.
    pub row: usize,
}

/// The shape of a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// How many cells across.
    pub columns: usize,
    /// How many cells down.
    pub rows: usize,
}

impl Size {
    /// How many cells there are.
    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    /// Whether `position` is on the grid.
    pub fn contains(self, position: Position) -> bool {
        position.column < self.columns && position.row < self.rows
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position { column, row }))
    }

    /// The positions that touch `center`, by a side or a corner: eight, or fewer at an edge.
    pub fn neighbours(self, center: Position) -> impl Iterator<Item = Position> {
        let around = |middle: usize| middle.saturating_sub(1)..middle + 2;
        around(center.row)
            .flat_map(move |row| around(center.column).map(move |column| Position { column, row }))
            .filter(move |&position| position != center && self.contains(position))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.column, self.row)
    }
}
