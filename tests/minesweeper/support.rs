//! Boards as text: `#` is hidden, `F` flagged, `.` empty, `*` a mine, and a digit a number.

use minesweeper::s02_case_vide::CaseVide;
use minesweeper::s04_case_minee::CaseMinee;
use minesweeper::s05_case_numerotee::CaseNumerotee;
use minesweeper::{Case, Dice, Playable, Position, Size, TerrainMine, Value};
use rand::SeedableRng;

pub fn at(column: usize, row: usize) -> Position {
    Position { column, row }
}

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

/// A hidden terrain with exactly the cells of `layout`.
pub fn terrain(layout: &str) -> TerrainMine {
    TerrainMine::from_fn(size_of(layout), |position| -> Box<dyn Playable> {
        match symbol_in(layout, position) {
            '*' => Box::new(CaseMinee::new(position)),
            digit @ '1'..='8' => Box::new(CaseNumerotee::new(position, digit as usize - 48)),
            _ => Box::new(CaseVide::new(position)),
        }
    })
}

/// The terrain of `layout`, with the flags and the revealed cells of `view`.
pub fn game(layout: &str, view: &str) -> TerrainMine {
    let mut terrain = terrain(layout);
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

/// `layout` with a line for each row.
pub fn rows(layout: &str) -> String {
    layout.replace('/', "\n")
}

/// Describes a board to the student, before an action.
pub fn before(layout: &str, view: &str, action: impl std::fmt::Display) -> String {
    let pairs = layout.split('/').zip(view.split('/'));
    let pairs: Vec<String> = pairs
        .map(|(cells, seen)| format!("{cells}   {seen}"))
        .collect();
    format!(
        "these cells, seen as on the right; then {action}\n{}",
        pairs.join("\n")
    )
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

pub fn mines_of(terrain: &TerrainMine) -> Vec<Position> {
    let positions = terrain.size().positions();
    positions
        .filter(|&p| Case::is_mined(terrain.case(p)))
        .collect()
}

/// One cell in words.
pub fn described(case: &dyn Case) -> String {
    let base = Case::base(case);
    format!(
        "at {}\nvalue: {:?}\nmined: {}\nhidden: {}\nflagged: {}",
        base.position(),
        Case::value(case),
        Case::is_mined(case),
        base.is_hidden(),
        base.is_flagged()
    )
}

/// Runs `reaction` on a cell, and tells its answer and the state in which it left the cell.
pub fn reaction<C: Playable>(mut case: C, reaction: fn(&mut C) -> minesweeper::Spread) -> String {
    let answer = reaction(&mut case);
    let base = Case::base(&case);
    let state = if base.is_hidden() {
        "hidden"
    } else {
        "revealed"
    };
    let flag = if base.is_flagged() {
        " and flagged"
    } else {
        ""
    };
    format!("{state}{flag}, answers {answer:?}")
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
