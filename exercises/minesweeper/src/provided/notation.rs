//! Boards as text, for the tests of the steps and for your own.
//!
//! `.` is an empty cell, `*` a mine, a digit a number, and `/` starts the next row: `.1*/.11`.
//! In what the player sees, `#` is a hidden cell and `F` a flag. A drawing has a line for each row.

use rand::SeedableRng;

use super::{Case, Dice, Playable, Position, Size, TerrainMine, Value};
use crate::s02_case_vide::CaseVide;
use crate::s04_case_minee::CaseMinee;
use crate::s05_case_numerotee::CaseNumerotee;

/// The position in this column and row, both from 0.
pub fn at(column: usize, row: usize) -> Position {
    Position { column, row }
}

/// Dice that give the same draws in every run.
pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

/// The size of `layout`, whose rows are separated by `/`.
pub fn size_of(layout: &str) -> Size {
    let columns = layout.find('/').unwrap_or(layout.len());
    let rows = layout.split('/').count();
    Size { columns, rows }
}

/// The character of `layout` at `position`.
pub fn symbol_in(layout: &str, position: Position) -> char {
    let index = position.row * (size_of(layout).columns + 1) + position.column;
    char::from(layout.as_bytes()[index])
}

/// A hidden terrain with exactly the cells of `layout`. It does not check that the numbers are right.
///
/// Panics if the text is wrong.
#[track_caller]
pub fn terrain(layout: &str) -> TerrainMine {
    check(layout, size_of(layout), ".*12345678");
    TerrainMine::from_fn(size_of(layout), |position| -> Box<dyn Playable> {
        match symbol_in(layout, position) {
            '*' => Box::new(CaseMinee::new(position)),
            digit @ '1'..='8' => {
                Box::new(CaseNumerotee::new(position, digit as usize - '0' as usize))
            }
            _ => Box::new(CaseVide::new(position)),
        }
    })
}

/// The terrain of `layout`, with the flags and the revealed cells of `view`.
#[track_caller]
pub fn game(layout: &str, view: &str) -> TerrainMine {
    let mut terrain = terrain(layout);
    check(view, terrain.size(), "#F.*12345678");
    for position in terrain.size().positions() {
        let base = Case::base_mut(terrain.case_mut(position));
        match symbol_in(view, position) {
            '#' => {}
            'F' => base.toggle_flag(),
            _ => base.reveal(),
        }
    }
    terrain
}

/// What the player sees.
pub fn seen(terrain: &TerrainMine) -> String {
    drawn(terrain, |case| {
        let base = Case::base(case);
        match (base.is_flagged(), base.is_hidden()) {
            (true, _) => 'F',
            (false, true) => '#',
            (false, false) => content(case),
        }
    })
}

/// What the cells hold, hidden or not.
pub fn contents(terrain: &TerrainMine) -> String {
    drawn(terrain, content)
}

#[track_caller]
fn check(text: &str, size: Size, symbols: &str) {
    let is_right =
        |row: &str| row.len() == size.columns && row.chars().all(|c| symbols.contains(c));
    assert!(
        size_of(text) == size && text.split('/').all(is_right),
        "`{text}` must have {} rows of {} cells, each one of `{symbols}`",
        size.rows,
        size.columns
    );
}

fn content(case: &dyn Playable) -> char {
    match Case::value(case) {
        Value::Empty => '.',
        Value::Mine => '*',
        Value::Number(count) => char::from_digit(count as u32, 10).unwrap_or('?'),
    }
}

fn drawn(terrain: &TerrainMine, symbol: impl Fn(&dyn Playable) -> char) -> String {
    let symbols: Vec<char> = terrain.cases().map(symbol).collect();
    let rows = symbols
        .chunks(terrain.size().columns)
        .map(String::from_iter);
    rows.collect::<Vec<_>>().join("\n")
}
