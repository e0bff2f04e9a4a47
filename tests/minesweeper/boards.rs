//! Boards of many shapes, for generated cases.

use std::fmt::Display;

use harness::{Case, cases};
use minesweeper::{Dice, Position, Size, TerrainMine};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{at, before, game, rows, size_of, symbol_in};

/// Rightly numbered, smallest first. Every number from 1 to 8 is there.
const LAYOUTS: [&str; 16] = [
    "*1.",
    "*1/11",
    "1*2*1.",
    "*21/12*",
    "*1../1111/..1*",
    "***2/*8*3/***2",
    "1*2**1./112221.",
    "***2./5**2./**31.",
    "2***/3*7*/2**2/1221",
    "**2*1/*6421/***1./2321.",
    "***2./*6*2./*3121/11.1*",
    "..111./111*21/*1112*/11..11",
    "**3*3**/**54*5*/23**44*/.13**21",
    ".11211../23*2*1../**2211../221.....",
    "..112*1/..1*432/1223**2/*2*224*/1211.2*",
    ".....111..1*222*1./.....1*1..12*2*21.",
];

pub const NUMBERS: &str = "12345678";
pub const SAFE: &str = ".12345678";

/// Cells, and what the player sees of them, in the texts of `support`.
#[derive(Clone)]
pub struct Board {
    pub size: Size,
    pub layout: String,
    pub view: String,
}

impl Board {
    /// A hidden board, with the cell that `symbol` gives at each position.
    pub fn from_fn(size: Size, symbol: &mut dyn FnMut(Position) -> char) -> Self {
        let (mut layout, mut view) = (String::new(), String::new());
        for position in size.positions() {
            if position.column == 0 && position.row > 0 {
                layout.push('/');
                view.push('/');
            }
            layout.push(symbol(position));
            view.push('#');
        }
        Self { size, layout, view }
    }

    /// The positions of the cells that are among `symbols`.
    pub fn holding(&self, symbols: &str) -> Vec<Position> {
        let is_wanted = |&p: &Position| symbols.contains(self.cell(p));
        self.size.positions().filter(is_wanted).collect()
    }

    pub fn any_holding(&self, symbols: &str, dice: &mut Dice) -> Position {
        *self.holding(symbols).choose(dice).unwrap()
    }

    pub fn cell(&self, position: Position) -> char {
        char::from(self.layout.as_bytes()[self.index(position)])
    }

    /// What the player sees at `position`.
    pub fn sight(&self, position: Position) -> char {
        char::from(self.view.as_bytes()[self.index(position)])
    }

    /// Makes the cell hidden for `#`, flagged for `F`, and revealed for `R`.
    pub fn cover(&mut self, position: Position, cover: char) {
        let sight = if cover == 'R' {
            self.cell(position)
        } else {
            cover
        };
        let index = self.index(position);
        self.view
            .replace_range(index..=index, sight.encode_utf8(&mut [0; 4]));
    }

    /// Gives each cell that is among `symbols` any one of `covers`.
    pub fn scatter(&mut self, symbols: &str, covers: &str, dice: &mut Dice) {
        for position in self.holding(symbols) {
            self.cover(position, any_of(covers, dice));
        }
    }

    pub fn terrain(&self) -> TerrainMine {
        game(&self.layout, &self.view)
    }

    /// What `seen` gives for this board.
    pub fn seen(&self) -> String {
        rows(&self.view)
    }

    pub fn before(&self, action: impl Display) -> String {
        before(&self.layout, &self.view, action)
    }

    fn index(&self, position: Position) -> usize {
        position.row * (self.size.columns + 1) + position.column
    }
}

/// One of `symbols`. Repeating a symbol makes it likelier.
pub fn any_of(symbols: &str, dice: &mut Dice) -> char {
    char::from(*symbols.as_bytes().choose(dice).unwrap())
}

/// A wide, tall or square shape, whose longer side is the size of `case`.
pub fn any_size(case: &mut Case) -> Size {
    let (long, short) = (case.size, case.dice.random_range(1..=case.size));
    let (columns, rows) = if case.dice.random_bool(0.5) {
        (long, short)
    } else {
        (short, long)
    };
    Size { columns, rows }
}

pub fn any_position(size: Size, dice: &mut Dice) -> Position {
    at(
        dice.random_range(0..size.columns),
        dice.random_range(0..size.rows),
    )
}

pub fn in_words(size: Size) -> String {
    format!("{} columns by {} rows", size.columns, size.rows)
}

/// `count` hidden, rightly numbered boards, smallest first, each with dice for the rest of its
/// case. They are mirrored and turned, so that every edge and corner gets its share.
pub fn numbered_boards(count: usize) -> Vec<(Board, Dice)> {
    let turned = |Case {
                      size: index,
                      mut dice,
                  }| {
        let layout = LAYOUTS[index];
        let Size { columns, rows } = size_of(layout);
        let [mirrored, upside_down, upright] = [(); 3].map(|()| dice.random_bool(0.5));
        let size = match upright {
            true => Size {
                columns: rows,
                rows: columns,
            },
            false => Size { columns, rows },
        };
        let board = Board::from_fn(size, &mut |p| {
            let p = if upright { at(p.row, p.column) } else { p };
            let column = if mirrored {
                columns - 1 - p.column
            } else {
                p.column
            };
            let row = if upside_down { rows - 1 - p.row } else { p.row };
            symbol_in(layout, at(column, row))
        });
        (board, dice)
    };
    cases(count, 0..=LAYOUTS.len() - 1).map(turned).collect()
}

/// Like `numbered_boards`, in the middle of a game: some cells are flagged, rightly or not, and
/// some numbers are revealed. At least one safe cell is hidden, and no mine is revealed.
pub fn games_in_play(count: usize) -> Vec<(Board, Dice)> {
    let mut games = numbered_boards(count);
    for (board, dice) in &mut games {
        board.scatter("*.", "##F", dice);
        board.scatter(NUMBERS, "##FRR", dice);
        board.cover(board.any_holding(SAFE, dice), '#');
    }
    games
}
