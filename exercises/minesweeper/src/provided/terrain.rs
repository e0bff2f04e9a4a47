use super::{Playable, Position, Size};

/// Where a game stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Safe cells are still hidden.
    Playing,
    /// Every safe cell is revealed.
    Won,
    /// A mine is revealed.
    Lost,
}

/// The minefield: one cell at each position of a grid.
#[derive(Debug)]
pub struct TerrainMine {
    size: Size,
    cases: Vec<Box<dyn Playable>>,
}

impl TerrainMine {
    /// A terrain whose cells are made by `make`, which is called once for each position.
    pub fn from_fn(size: Size, make: impl FnMut(Position) -> Box<dyn Playable>) -> Self {
        let cases = size.positions().map(make).collect();
        Self { size, cases }
    }

    /// The shape of the grid, which knows its positions and their neighbours.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell, row by row.
    pub fn cases(&self) -> impl Iterator<Item = &dyn Playable> {
        self.cases.iter().map(Box::as_ref)
    }

    /// The cell at `position`. Panics outside the grid.
    #[track_caller]
    pub fn case(&self, position: Position) -> &dyn Playable {
        self.cases[self.index(position)].as_ref()
    }

    /// The same cell, as a mutable reference.
    #[track_caller]
    pub fn case_mut(&mut self, position: Position) -> &mut dyn Playable {
        let index = self.index(position);
        self.cases[index].as_mut()
    }

    // `track_caller` makes a panic point at the step's line, not at this one.
    #[track_caller]
    fn index(&self, position: Position) -> usize {
        assert!(self.size.contains(position), "{position} is off the grid");
        position.row * self.size.columns + position.column
    }
}
