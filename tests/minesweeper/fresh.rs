//! Checks of the terrains that steps 6 and 8 draw at random.

use std::ops::RangeInclusive;

use harness::Rule;
use minesweeper::s06_terrain_mine::lay_mines;
use minesweeper::{Position, Settings, TerrainMine};

use crate::boards::in_words;
use crate::support::{contents, mines_of, seen};

/// Requires a new game that follows `settings`. Its numbers are compared with those of the
/// student's own `lay_mines`, so that a slip in them costs one question.
pub fn check_new_game(rule: &Rule, terrain: &TerrainMine, settings: Settings) {
    let mines = mines_of(terrain);
    rule.text(
        format!("{}, {} mines", in_words(terrain.size()), mines.len()),
        settings_in_words(settings),
    );
    let laid = lay_mines(settings.size(), &mines);
    rule.text(contents(terrain), contents(&laid));
    rule.text(seen(terrain), seen(&laid));
}

/// Requires `draw` to mine about as often each cell that is not `spared`.
pub fn check_chances(
    rule: &Rule,
    settings: Settings,
    detail: &str,
    spared: &[Position],
    draw: &mut dyn FnMut() -> TerrainMine,
) {
    const GAMES: usize = 250;
    let games = format!("{GAMES} games of {}{detail}", settings_in_words(settings));
    rule.given(&games);
    let mines: Vec<Position> = (0..GAMES).flat_map(|_| mines_of(&draw())).collect();
    let size = settings.size();
    let chance = settings.mines() as f64 / (size.cells() - spared.len()) as f64;
    for position in size.positions().filter(|p| !spared.contains(p)) {
        let times = mines.iter().filter(|&&mine| mine == position).count();
        rule.given(format!("how often {position} is mined in {games}"))
            .within(times, likely(GAMES, chance));
    }
}

pub fn settings_in_words(settings: Settings) -> String {
    format!("{}, {} mines", in_words(settings.size()), settings.mines())
}

/// How often something that has `chance` may happen in `tries`. The bounds are 5.5 standard
/// deviations away, so a fair draw almost never misses them.
pub fn likely(tries: usize, chance: f64) -> RangeInclusive<usize> {
    let mean = tries as f64 * chance;
    let margin = 5.5 * (mean * (1.0 - chance)).sqrt();
    (mean - margin).floor() as usize..=(mean + margin).ceil() as usize
}
