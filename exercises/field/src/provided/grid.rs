use std::fmt;

/// A cell of the field. `x` grows to the right and `y` downwards, both from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

/// The shape of the field. It does not wrap around.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// How many cells across.
    pub width: usize,
    /// How many cells down.
    pub height: usize,
}

impl Position {
    /// How many horizontal and vertical paces away `other` is: the Manhattan distance.
    pub fn distance(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl Size {
    /// How many cells there are.
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// Whether `position` is in the field.
    pub fn contains(self, position: Position) -> bool {
        position.x < self.width && position.y < self.height
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Position { x, y }))
    }

    /// The rank of `position` in [`Size::positions`].
    pub(super) fn index(self, position: Position) -> usize {
        position.y * self.width + position.x
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
