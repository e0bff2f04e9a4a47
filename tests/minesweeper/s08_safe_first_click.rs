use std::collections::BTreeSet;

use harness::{Rule, cases, snapshot};
use minesweeper::s08_safe_first_click::safe_terrain;
use minesweeper::{Dice, Position, Settings, Size};
use rand::RngExt;
use rstest::rstest;

use crate::boards::{any_position, any_size};
use crate::fresh::{check_chances, check_new_game, settings_in_words};
use crate::support::{at, contents, dice, mines_of, seen};

mod first_click {
    use super::*;

    fn settings(mines: usize) -> Settings {
        Settings::new(
            Size {
                columns: 5,
                rows: 4,
            },
            mines,
        )
        .unwrap()
    }

    #[rstest]
    #[case::in_the_middle(at(2, 1), 5, true)]
    #[case::in_a_corner_with_just_enough_room(at(4, 3), 16, true)]
    #[case::one_mine_too_many(at(2, 1), 12, false)]
    #[case::one_safe_cell(at(0, 2), 19, false)]
    fn mines_go_anywhere_but_the_spared_cells(
        #[case] first: Position,
        #[case] mines: usize,
        #[case] has_room: bool,
    ) {
        let rule = Rule::of(
            "safe_terrain",
            "The first cell is spared, and its neighbours too if the mines fit elsewhere. Any other cell may be mined.",
        );
        let size = settings(mines).size();
        let mut mined = BTreeSet::new();
        for seed in 0..60 {
            let found = mines_of(&safe_terrain(settings(mines), first, &mut dice(seed)));
            rule.given("the number of mines").equal(found.len(), mines);
            mined.extend(found);
        }
        let map = |is_mined: &dyn Fn(Position) -> bool| {
            let row = |row| {
                (0..5)
                    .map(|column| if is_mined(at(column, row)) { '*' } else { '.' })
                    .collect::<String>()
            };
            (0..4).map(row).collect::<Vec<_>>()
        };
        let is_spared = |p| p == first || (has_room && size.neighbours(first).any(|n| n == p));
        rule.given(format!("the cells mined in at least one of 60 games, with {mines} mines and a first click at {first}"))
            .lines(&map(&|p| mined.contains(&p)), &map(&|p| !is_spared(p)));
    }

    #[test]
    fn the_terrain_is_numbered_and_still_hidden() {
        let rule = Rule::of(
            "safe_terrain",
            "The terrain is numbered as usual, and nothing is revealed yet.",
        )
        .given("11 mines, which just fit around a first click at column 2, row 1");
        let terrain = safe_terrain(settings(11), at(2, 1), &mut dice(0));
        snapshot!(
            rule,
            "safe_tight",
            format!("{}\nseen as\n{}", contents(&terrain), seen(&terrain))
        );
    }

    /// Checks one game, unless `mines` is too many for any game of that size.
    fn check_start(
        size: Size,
        first: Position,
        mines: usize,
        spared: &[Position],
        dice: &mut Dice,
    ) {
        let Ok(settings) = Settings::new(size, mines) else {
            return;
        };
        let given = format!(
            "{}, and a first click at {first}",
            settings_in_words(settings)
        );
        let rule = Rule::of(
            "safe_terrain",
            "The terrain has the size and the number of mines of its settings. It is numbered and hidden, as by `lay_mines`.",
        )
        .given(&given);
        let terrain = safe_terrain(settings, first, dice);
        check_new_game(&rule, &terrain, settings);
        let mut misplaced = mines_of(&terrain);
        misplaced.retain(|mine| spared.contains(mine));
        Rule::of(
            "safe_terrain",
            "On any grid, the first cell has no mine. Its neighbours have none if the mines fit elsewhere.",
        )
        .given(format!("the mines on cells that must be spared, with {given}"))
        .equal(misplaced, Vec::new());
    }

    fn block_around(size: Size, first: Position) -> Vec<Position> {
        let near =
            |p: &Position| p.column.abs_diff(first.column) < 2 && p.row.abs_diff(first.row) < 2;
        size.positions().filter(near).collect()
    }

    /// Checks the game whose mines just fit around the block, and the game with one mine more.
    fn check_both_sides_of_the_limit(size: Size, first: Position, dice: &mut Dice) {
        let block = block_around(size, first);
        let outside = size.cells() - block.len();
        check_start(size, first, outside, &block, dice);
        check_start(size, first, outside + 1, &[first], dice);
    }

    #[test]
    fn with_any_small_grid_and_any_first_cell() {
        let mut dice = dice(1);
        for (columns, rows) in [(1, 1), (2, 1), (1, 4), (2, 2), (4, 2), (3, 3)] {
            let size = Size { columns, rows };
            for first in size.positions() {
                check_both_sides_of_the_limit(size, first, &mut dice);
            }
        }
    }

    #[test]
    fn with_any_taller_or_wider_grid() {
        for mut case in cases(28, 4..=7) {
            let size = any_size(&mut case);
            let first = any_position(size, &mut case.dice);
            check_both_sides_of_the_limit(size, first, &mut case.dice);
        }
    }

    #[test]
    fn with_any_number_of_mines_the_spared_cells_are_safe() {
        for mut case in cases(20, 3..=7) {
            let size = any_size(&mut case);
            let first = any_position(size, &mut case.dice);
            let block = block_around(size, first);
            let few = case.dice.random_range(0..=size.cells() - block.len());
            check_start(size, first, few, &block, &mut case.dice);
        }
    }

    #[rstest]
    #[case::with_room(at(0, 3), 4, true)]
    #[case::without_room(at(1, 1), 5, false)]
    fn with_many_games_the_other_cells_have_the_same_chance(
        #[case] first: Position,
        #[case] mines: usize,
        #[case] has_room: bool,
    ) {
        let rule = Rule::of(
            "safe_terrain",
            "Each game is drawn anew with the given dice. All the cells that are not spared have the same chance.",
        );
        let size = Size {
            columns: 3,
            rows: 4,
        };
        let settings = Settings::new(size, mines).unwrap();
        let spared = if has_room {
            block_around(size, first)
        } else {
            vec![first]
        };
        let (detail, mut dice) = (format!(", with a first click at {first}"), dice(2));
        check_chances(&rule, settings, &detail, &spared, &mut || {
            safe_terrain(settings, first, &mut dice)
        });
    }
}
