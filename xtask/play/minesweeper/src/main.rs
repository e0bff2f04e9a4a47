//! The front end of the minesweeper track.

mod board;
mod screen;
mod session;
mod web;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use minesweeper::{Settings, SettingsError, Size};
use play_console::{Credits, Seed, tr};
use serde::{Deserialize, Serialize};

use screen::Minesweeper;
use session::Session;
use web::WebMinesweeper;

const STEPS: [&str; 7] = [
    "case_abstraite",
    "case_vide",
    "case_vide_propagation",
    "case_minee",
    "case_numerotee",
    "terrain_mine",
    "game_end",
];

/// Minesweeper, on your code. Add --web to play in a browser, or --solutions to run the solutions.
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

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Preset {
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    fn settings(self) -> Settings {
        match self {
            Self::Beginner => Settings::BEGINNER,
            Self::Intermediate => Settings::INTERMEDIATE,
            Self::Expert => Settings::EXPERT,
        }
    }
}

impl Options {
    fn settings(&self) -> Result<Settings, SettingsError> {
        let preset = self.preset.settings();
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
    let options: Options = play_console::parse();
    let settings = match options.settings() {
        Ok(settings) => settings,
        Err(error) => return play_console::refuse(error),
    };
    let seed = options.seed.or_random();
    if play_console::web::is_wanted() {
        return play_console::web::run(|credits| {
            credits.require(&STEPS)?;
            Ok(WebMinesweeper::new(Session::new(settings, seed, credits)))
        });
    }
    if let Err(missing) = Credits::from_environment().require(&STEPS) {
        return play_console::refuse(missing);
    }
    let instead = tr!("Run it in one, with no pipe, or add `--web`.");
    play_console::run(&instead, |credits| {
        Minesweeper::new(settings, seed, credits)
    })
}
