//! Properties of the reference, on seeded random games. They are not graded.

use std::collections::BTreeSet;

use minesweeper::s03_case_vide_propagation::open;
use minesweeper::s06_terrain_mine::{draw_mines, lay_mines};
use minesweeper::{Dice, Position, Settings, SettingsError, Size, notation};
use rand::{RngExt, SeedableRng};

fn touch(a: Position, b: Position) -> bool {
    a.column.abs_diff(b.column) <= 1 && a.row.abs_diff(b.row) <= 1
}

/// Grows the clearing until it stops changing. It shares no code with the game.
fn flood(cells: &[Position], mines: &[Position], click: Position) -> BTreeSet<Position> {
    let mut revealed = BTreeSet::from([click]);
    loop {
        let clear = revealed
            .iter()
            .filter(|&&p| !mines.iter().any(|&mine| touch(p, mine)));
        let around = clear.flat_map(|&p| cells.iter().copied().filter(move |&q| touch(p, q)));
        let grown: BTreeSet<Position> = around.chain([click]).collect();
        if grown == revealed {
            return revealed;
        }
        revealed = grown;
    }
}

#[test]
fn revealed_cells_equal_an_independent_flood_fill() {
    for seed in 0..300 {
        let mut dice = Dice::seed_from_u64(seed);
        let (columns, rows) = (dice.random_range(1..13), dice.random_range(1..13));
        let size = Size { columns, rows };
        let cells: Vec<Position> = size.positions().collect();
        let count = dice.random_range(0..=cells.len() / 5);
        let mines = draw_mines(cells.clone(), count, &mut dice);
        let mut terrain = lay_mines(size, &mines);
        let [flag, click] = [(); 2].map(|()| cells[dice.random_range(0..cells.len())]);
        terrain.case_mut(flag).base_mut().toggle_flag();

        open(&mut terrain, click);

        let revealed = size
            .positions()
            .filter(|&p| !terrain.case(p).base().is_hidden());
        assert_eq!(
            revealed.into_iter().collect::<BTreeSet<_>>(),
            flood(&cells, &mines, click),
            "seed {seed}"
        );
    }
}

#[test]
fn the_largest_empty_grid_is_cleared_without_overflowing_the_stack() {
    let side = Settings::LONGEST_SIDE;
    let mut terrain = lay_mines(
        Size {
            columns: side,
            rows: side,
        },
        &[],
    );
    open(&mut terrain, Position { column: 0, row: 0 });
    assert!(terrain.cases().all(|case| !case.base().is_hidden()));
}

#[test]
fn impossible_settings_are_refused() {
    let settings = |columns, rows, mines| Settings::new(Size { columns, rows }, mines);
    assert_eq!(settings(0, 9, 0), Err(SettingsError::Side(0)));
    assert_eq!(
        settings(9, usize::MAX, 0),
        Err(SettingsError::Side(usize::MAX))
    );
    assert_eq!(
        settings(3, 3, 9),
        Err(SettingsError::TooManyMines { mines: 9, cells: 9 })
    );
    assert_eq!(settings(3, 3, 8).map(Settings::mines), Ok(8));
}

#[test]
fn a_cell_and_its_terrain_can_be_printed_with_debug() {
    let terrain = notation::game("*1", "F#");
    let mine = format!("{:?}", terrain.case(notation::at(0, 0)));
    assert!(
        mine.ends_with("value: Mine, is_hidden: true, is_flagged: true }"),
        "{mine}"
    );
    assert!(format!("{terrain:?}").contains(&mine));
}
