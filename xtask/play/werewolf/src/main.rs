//! The front end of the werewolf track.

use std::process::ExitCode;

use clap::Parser;
use werewolf::Transcript;
use werewolf::s09_full_day::exam;

/// Loups-garous, on your code. Add --solutions to run the reference instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play werewolf")]
struct Options {
    /// Print the exam's one-day transcript
    #[arg(long)]
    exam: bool,
    /// The seed of the game's chance. The exam's day has none
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    Options::parse();
    let mut transcript = Transcript::new();
    let result = play_console::guarded(|| exam(&mut transcript));
    // What was said before a panic shows how far the game went.
    play_console::print(transcript);
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(crash) => {
            eprintln!("{crash}");
            ExitCode::FAILURE
        }
    }
}
