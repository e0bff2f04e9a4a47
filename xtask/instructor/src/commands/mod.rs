//! The command line. `cargo xtask` forwards to it.

mod dist;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use xtask::commands::{Exit, conclude};
use xtask::course::Kit;
use xtask::process::catch_interrupts;

/// The instructor's commands.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Make the students' hand-out: a working kit without the solutions
    Dist(dist::Args),
}

/// The description of the command line.
pub fn command_line() -> clap::Command {
    Cli::command()
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    conclude(|| run(Cli::parse().command).map(|()| Exit::Success))
}

fn run(command: Command) -> Result<()> {
    catch_interrupts()?;
    match command {
        Command::Dist(args) => dist::run(&Kit::find()?, &args),
    }
}
