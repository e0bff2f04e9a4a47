//! How the time of one click grows with the grid: `cargo bench -p minesweeper-tests`.

use std::time::{Duration, Instant};

use minesweeper::s06_terrain_mine::lay_mines;
use minesweeper::s07_game_end::{left_click, status};
use minesweeper::{Position, Size, Status};

const SIDES: [usize; 3] = [100, 316, 1000];
const ROUNDS: usize = 15;

fn clear(side: usize) -> Duration {
    let mut terrain = lay_mines(
        Size {
            columns: side,
            rows: side,
        },
        &[],
    );
    let start = Instant::now();
    left_click(&mut terrain, Position { column: 0, row: 0 });
    let elapsed = start.elapsed();
    assert_eq!(status(&terrain), Status::Won);
    elapsed
}

fn main() {
    // The sizes take turns, so that a slow moment of the machine falls on all of them.
    let rounds: Vec<_> = (0..ROUNDS).map(|_| SIDES.map(clear)).collect();
    let per_cell = |index: usize| {
        let mut times: Vec<Duration> = rounds.iter().map(|round| round[index]).collect();
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1e9 / SIDES[index].pow(2) as f64
    };
    for (index, side) in SIDES.iter().enumerate() {
        let (nanos, ratio) = (per_cell(index), per_cell(index) / per_cell(0));
        println!(
            "{side:>4} x {side:<4} {nanos:5.1} ns a cell, {ratio:.2} times the smallest grid's"
        );
    }
}
