//! The front end of the minesweeper track.

mod board;
mod screen;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use minesweeper::{Settings, SettingsError, Size};
use play_console::{Credits, Seed};

use screen::Minesweeper;

const STEPS: [&str; 7] = [
    "case_abstraite",
    "case_vide",
    "case_vide_propagation",
    "case_minee",
    "case_numerotee",
    "terrain_mine",
    "game_end",
];

/// Minesweeper, on your code. Add --solutions to run the solutions instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play minesweeper")]
struct Options {
    /// 9 by 9 with 10 mines, 16 by 16 with 40, or 30 by 16 with 99
    #[arg(long, default_value = "beginner", ignore_case = true)]
    preset: Preset,
    /// Columns, from 1 to 1000
    #[arg(long)]
    width: Option<usize>,
    /// Rows, from 1 to 1000
    #[arg(long)]
    height: Option<usize>,
    /// Mines. Without it, as dense as in the preset
    #[arg(long)]
    mines: Option<usize>,
    #[command(flatten)]
    seed: Seed,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    Beginner,
    Intermediate,
    Expert,
}

impl Options {
    fn settings(&self) -> Result<Settings, SettingsError> {
        let preset = match self.preset {
            Preset::Beginner => Settings::BEGINNER,
            Preset::Intermediate => Settings::INTERMEDIATE,
            Preset::Expert => Settings::EXPERT,
        };
        let size = Size {
            columns: self.width.unwrap_or(preset.size().columns),
            rows: self.height.unwrap_or(preset.size().rows),
        };
        // The sides are checked first, so that the product below cannot overflow.
        Settings::new(size, 0)?;
        let usual = size.cells() * preset.mines() / preset.size().cells();
        Settings::new(size, self.mines.unwrap_or(usual))
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let settings = match options.settings() {
        Ok(settings) => settings,
        Err(error) => return play_console::refuse(error),
    };
    if let Err(missing) = Credits::from_environment().require(&STEPS) {
        return play_console::refuse(missing);
    }
    let seed = options.seed.or_random();
    play_console::run("Run it in one, with no pipe.", |credits| {
        Minesweeper::new(settings, seed, credits)
    })
}
