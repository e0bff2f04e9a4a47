use std::collections::BTreeSet;

use harness::{Rule, snapshot};
use minesweeper::s06_terrain_mine::{draw_mines, lay_mines, random_terrain};
use minesweeper::{Case, Position, Settings, Size};
use rstest::rstest;

use crate::support::{at, contents, dice, mines_of, rows, seen, size_of, symbol_in};

mod drawing {
    use super::*;

    fn candidates() -> Vec<Position> {
        (0..6).map(|n| at(2 * n, 7)).collect()
    }

    #[rstest]
    fn the_mines_are_different_candidates(#[values(0, 1, 4, 6)] count: usize) {
        let rule = Rule::of(
            "draw_mines",
            "Exactly `count` positions are drawn, all different, all among the candidates.",
        );
        for seed in 0..20 {
            let drawn = draw_mines(candidates(), count, &mut dice(seed));
            let good: BTreeSet<_> = drawn.iter().filter(|p| candidates().contains(p)).collect();
            rule.given(format!("{count} mines among 6 candidates"))
                .text(
                    format!("{} drawn, {} different candidates", drawn.len(), good.len()),
                    format!("{count} drawn, {count} different candidates"),
                );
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
}

mod numbering {
    use super::*;

    fn laid(layout: &str) -> minesweeper::TerrainMine {
        let size = size_of(layout);
        let mines: Vec<Position> = size
            .positions()
            .filter(|&p| symbol_in(layout, p) == '*')
            .collect();
        lay_mines(size, &mines)
    }

    #[rstest]
    #[case::no_mine(".../...")]
    #[case::one_mine("111./1*1./111.")]
    #[case::corners("*1.1*/11.11/...11/...1*")]
    #[case::surrounded("***/*8*/***")]
    #[case::one_row("*2*1.")]
    fn each_cell_is_of_the_right_kind(#[case] layout: &str) {
        let rule = Rule::of(
            "lay_mines",
            "A safe cell counts its mined neighbours, and is empty if there are none.",
        );
        let terrain = laid(layout);
        rule.text(contents(&terrain), rows(layout));
        let rule = Rule::of(
            "lay_mines",
            "Every cell starts hidden, and knows its own position.",
        );
        rule.text(seen(&terrain), rows(layout).replace(|c| c != '\n', "#"));
        for position in terrain.size().positions() {
            rule.equal(Case::base(terrain.case(position)).position(), position);
        }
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
}
