//! Boards and cells in words, on top of `minesweeper::notation`.

pub use minesweeper::notation::{at, contents, dice, game, seen, size_of, symbol_in, terrain};
use minesweeper::{Case, Playable, Position, TerrainMine};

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
