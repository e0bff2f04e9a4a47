use std::collections::BTreeSet;

use harness::{Rule, snapshot};
use minesweeper::s08_safe_first_click::safe_terrain;
use minesweeper::{Position, Settings, Size};
use rstest::rstest;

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
}
