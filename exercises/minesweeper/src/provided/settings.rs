use std::fmt;

use super::Size;

/// A size and a number of mines that go together: at least one cell is safe.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    size: Size,
    mines: usize,
}

/// Why a game cannot be set up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SettingsError {
    /// A side has this length, which is 0 or above [`Settings::LONGEST_SIDE`].
    Side(usize),
    /// No cell would be safe.
    TooManyMines {
        /// How many mines were asked for.
        mines: usize,
        /// How many cells there are.
        cells: usize,
    },
}

impl Settings {
    /// The most columns, and the most rows.
    pub const LONGEST_SIDE: usize = 1000;
    /// 9 by 9, with 10 mines.
    pub const BEGINNER: Self = Self::preset(9, 9, 10);
    /// 16 by 16, with 40 mines.
    pub const INTERMEDIATE: Self = Self::preset(16, 16, 40);
    /// 30 by 16, with 99 mines.
    pub const EXPERT: Self = Self::preset(30, 16, 99);

    /// Checks that a game can be played with this size and this many mines.
    pub fn new(size: Size, mines: usize) -> Result<Self, SettingsError> {
        for side in [size.columns, size.rows] {
            if !(1..=Self::LONGEST_SIDE).contains(&side) {
                return Err(SettingsError::Side(side));
            }
        }
        let cells = size.cells();
        if mines >= cells {
            return Err(SettingsError::TooManyMines { mines, cells });
        }
        Ok(Self { size, mines })
    }

    /// The shape of the grid.
    pub fn size(self) -> Size {
        self.size
    }

    /// How many mines it hides.
    pub fn mines(self) -> usize {
        self.mines
    }

    const fn preset(columns: usize, rows: usize, mines: usize) -> Self {
        let size = Size { columns, rows };
        Self { size, mines }
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Side(side) => {
                let longest = Settings::LONGEST_SIDE;
                write!(f, "a side goes from 1 to {longest} cells, not {side}")
            }
            Self::TooManyMines { mines, cells } => {
                let most = cells - 1;
                write!(
                    f,
                    "{mines} mines leave no safe cell among {cells}: lay at most {most}"
                )
            }
        }
    }
}

impl std::error::Error for SettingsError {}
