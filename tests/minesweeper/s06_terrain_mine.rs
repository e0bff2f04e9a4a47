use std::collections::BTreeSet;

use harness::{Rule, cases, snapshot};
use minesweeper::s06_terrain_mine::{draw_mines, lay_mines, random_terrain};
use minesweeper::{Case, Dice, Position, Settings, Size};
use rand::RngExt;
use rand::seq::SliceRandom;
use rstest::rstest;

use crate::boards::{any_size, in_words, numbered_boards};
use crate::fresh::{check_chances, check_new_game, likely, settings_in_words};
use crate::support::{at, contents, dice, mines_of, rows, seen, size_of, symbol_in};

mod drawing {
    use super::*;

    fn candidates() -> Vec<Position> {
        (0..6).map(|n| at(2 * n, 7)).collect()
    }

    fn check_draw(candidates: &[Position], count: usize, dice: &mut Dice) {
        let rule = Rule::of(
            "draw_mines",
            "Exactly `count` positions are drawn, all different, all among the candidates.",
        )
        .given(format!(
            "{count} mines among {} candidates",
            candidates.len()
        ));
        let drawn = draw_mines(candidates.to_vec(), count, dice);
        let good = candidates.iter().filter(|p| drawn.contains(p)).count();
        rule.text(
            format!("{} drawn, {good} different candidates", drawn.len()),
            format!("{count} drawn, {count} different candidates"),
        );
    }

    #[rstest]
    fn the_mines_are_different_candidates(#[values(0, 1, 4, 6)] count: usize) {
        for seed in 0..20 {
            check_draw(&candidates(), count, &mut dice(seed));
        }
    }

    #[test]
    fn every_candidate_has_the_same_chance() {
        let rule = Rule::of("draw_mines", "Every candidate has the same chance.");
        let mut dice = dice(1);
        let drawn: Vec<Position> = (0..1200)
            .flat_map(|_| draw_mines(candidates(), 2, &mut dice))
            .collect();
        for candidate in candidates() {
            let times = drawn.iter().filter(|&&p| p == candidate).count();
            rule.given(format!(
                "how often {candidate} comes in 1200 draws of 2 among 6"
            ))
            .within(times, 300..=500);
        }
    }

    #[test]
    fn the_mines_do_not_follow_each_other() {
        let rule = Rule::of(
            "draw_mines",
            "Every set of candidates has the same chance: one mine does not attract the next.",
        );
        let mut dice = dice(2);
        let are_next_door = |_: &usize| {
            let drawn = draw_mines(candidates(), 2, &mut dice);
            drawn
                .windows(2)
                .any(|pair| pair[0].column.abs_diff(pair[1].column) == 2)
        };
        rule.given("how often 2 mines among 6 are next to each other in the list, in 3000 draws")
            .within((0..3000).filter(are_next_door).count(), 870..=1130);
    }

    /// Swapping each item with any other moves a count by about 440. The bounds are 5.6 standard
    /// deviations away, so a fair draw misses them less than once in a million.
    #[test]
    fn there_is_not_even_a_slight_bias() {
        let rule = Rule::of(
            "draw_mines",
            "No candidate is even slightly favoured. Swapping each item with any other is not a fair shuffle.",
        );
        let (candidates, mut dice) = (candidates(), dice(3));
        let mut times = [0; 12];
        for _ in 0..8000 {
            for mine in draw_mines(candidates.clone(), 3, &mut dice) {
                times[mine.column] += 1;
            }
        }
        for candidate in candidates {
            rule.given(format!(
                "how often {candidate} comes in 8000 draws of 3 among 6"
            ))
            .within(times[candidate.column], 3750..=4250);
        }
    }

    #[test]
    fn with_any_candidates_the_mines_are_different_ones() {
        for mut case in cases(24, 0..=47) {
            let mut candidates: Vec<Position> = (0..48).map(|n| at(n % 8, n / 8)).collect();
            candidates.shuffle(&mut case.dice);
            candidates.truncate(case.size);
            let some = case.dice.random_range(0..=case.size);
            for count in [0, some, case.size.saturating_sub(1), case.size] {
                check_draw(&candidates, count, &mut case.dice);
            }
        }
    }

    #[rstest]
    #[case::one_of_two(1, 2, 2000)]
    #[case::one_of_five(1, 5, 2000)]
    #[case::all_but_one(4, 5, 2000)]
    #[case::half_of_many(12, 25, 600)]
    fn with_any_count_every_candidate_has_the_same_chance(
        #[case] count: usize,
        #[case] among: usize,
        #[case] draws: usize,
    ) {
        let rule = Rule::of(
            "draw_mines",
            "Every candidate has the same chance, for any `count` and any number of candidates.",
        );
        let candidates: Vec<Position> = (0..among).map(|n| at(n % 3, n)).collect();
        let (mut dice, mut times) = (dice(4), vec![0; among]);
        for _ in 0..draws {
            for mine in draw_mines(candidates.clone(), count, &mut dice) {
                if let Some(times) = times.get_mut(mine.row) {
                    *times += 1;
                }
            }
        }
        for (index, times) in times.into_iter().enumerate() {
            rule.given(format!("how often the candidate at index {index} comes in {draws} draws of {count} among {among}"))
                .within(times, likely(draws, count as f64 / among as f64));
        }
    }
}

mod numbering {
    use super::*;

    fn mines_in(layout: &str) -> Vec<Position> {
        let positions = size_of(layout).positions();
        positions.filter(|&p| symbol_in(layout, p) == '*').collect()
    }

    fn laid(layout: &str) -> minesweeper::TerrainMine {
        lay_mines(size_of(layout), &mines_in(layout))
    }

    fn check_laid(layout: &str, mines: &[Position]) {
        let size = size_of(layout);
        let pairs: Vec<_> = mines.iter().map(|p| (p.column, p.row)).collect();
        let given = format!(
            "{}, and mines at each (column, row) of {pairs:?}",
            in_words(size)
        );
        let rule = Rule::of(
            "lay_mines",
            "A safe cell counts its mined neighbours, and is empty if there are none.",
        )
        .given(&given);
        let terrain = lay_mines(size, mines);
        rule.text(contents(&terrain), rows(layout));
        let rule = Rule::of(
            "lay_mines",
            "Every cell starts hidden, and knows its own position.",
        )
        .given(given);
        rule.text(seen(&terrain), rows(layout).replace(|c| c != '\n', "#"));
        for position in terrain.size().positions() {
            rule.equal(Case::base(terrain.case(position)).position(), position);
        }
    }

    #[rstest]
    #[case::no_mine(".../...")]
    #[case::one_mine("111./1*1./111.")]
    #[case::corners("*1.1*/11.11/...11/...1*")]
    #[case::surrounded("***/*8*/***")]
    #[case::one_row("*2*1.")]
    fn each_cell_is_of_the_right_kind(#[case] layout: &str) {
        check_laid(layout, &mines_in(layout));
    }

    #[test]
    fn a_crowded_terrain_is_numbered() {
        let rule = Rule::of(
            "lay_mines",
            "A safe cell counts its mined neighbours, and is empty if there are none.",
        );
        snapshot!(
            rule,
            "terrain_crowded",
            contents(&laid("**....../*..*..../.**....*/........"))
        );
    }

    #[test]
    fn with_any_board_and_any_order_of_the_mines() {
        for layout in [".", "*", "**/**/**"] {
            check_laid(layout, &mines_in(layout));
        }
        for (board, mut dice) in numbered_boards(64) {
            let mut mines = board.holding("*");
            mines.shuffle(&mut dice);
            check_laid(&board.layout, &mines);
        }
    }
}

mod new_game {
    use super::*;

    #[rstest]
    #[case::beginner(Settings::BEGINNER)]
    #[case::expert(Settings::EXPERT)]
    fn a_random_terrain_follows_its_settings(#[case] settings: Settings) {
        let rule = Rule::of(
            "random_terrain",
            "A random terrain has the size and the number of mines of its settings.",
        );
        let terrain = random_terrain(settings, &mut dice(5));
        rule.equal(terrain.size(), settings.size());
        rule.given("the number of mines")
            .equal(mines_of(&terrain).len(), settings.mines());
    }

    #[test]
    fn any_cell_may_be_mined() {
        let rule = Rule::of("random_terrain", "Any cell may be mined.")
            .given("how many cells of a 3 by 2 grid hold a mine in at least one of 100 games");
        let settings = Settings::new(
            Size {
                columns: 3,
                rows: 2,
            },
            2,
        )
        .unwrap();
        let mined: BTreeSet<Position> = (0..100)
            .flat_map(|seed| mines_of(&random_terrain(settings, &mut dice(seed))))
            .collect();
        rule.equal(mined.len(), 6);
    }

    #[test]
    fn with_any_settings_the_terrain_follows_them() {
        let rule = Rule::of(
            "random_terrain",
            "A random terrain has the size and the number of mines of its settings. It is numbered and hidden, as by `lay_mines`.",
        );
        for mut case in cases(24, 1..=8) {
            let size = any_size(&mut case);
            for mines in [0, case.dice.random_range(0..size.cells()), size.cells() - 1] {
                let settings = Settings::new(size, mines).unwrap();
                let rule = rule.given(settings_in_words(settings));
                check_new_game(&rule, &random_terrain(settings, &mut case.dice), settings);
            }
        }
    }

    #[rstest]
    #[case::tall(2, 5)]
    #[case::wide(4, 3)]
    fn with_any_shape_each_new_game_is_drawn_anew(#[case] columns: usize, #[case] rows: usize) {
        let rule = Rule::of(
            "random_terrain",
            "Each game is drawn anew with the given dice, and every cell has the same chance.",
        );
        let size = Size { columns, rows };
        let settings = Settings::new(size, size.cells() / 2).unwrap();
        let mut dice = dice(6);
        check_chances(&rule, settings, "", &[], &mut || {
            random_terrain(settings, &mut dice)
        });
    }
}
