//! The instructor's command line, with one module per command. `cargo xtask` forwards to it.

mod bar;
mod book;
mod course;
mod dist;
mod grade;
mod gradescope;
mod merge;
mod new;
mod result_args;
mod review;
mod stubs;
mod summary;
mod translate;
mod verify;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use xtask::commands::{Exit, conclude};
use xtask::course::Kit;
use xtask::process::catch_interrupts;

use crate::{grading, intake, sandbox};

/// The instructor's commands.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run a whole term from one file
    #[command(subcommand)]
    Course(course::Command),
    /// Make the students' hand-out: a working kit without the solutions
    Dist(dist::Args),
    /// Grade a class, from a download to the gradebook
    Grade(grade::Args),
    /// Mark by hand in a browser, question by question
    Review(review::Args),
    /// Join the shards of a class that several machines graded
    Merge(merge::Args),
    /// Write a small track or step that works, to turn into your own
    New(new::Args),
    /// Prove that a track is sound
    Verify(verify::Args),
    /// Compare exercises/ with the stubs derived from solutions/
    Stubs(stubs::Args),
    /// List the students' text that a language lacks
    Translate(translate::Args),
    #[command(hide = true)]
    Book(book::Args),
    #[command(hide = true)]
    Gradescope(gradescope::Args),
}

/// Clap's definition of the instructor's commands and options.
pub fn command_line() -> clap::Command {
    Cli::command()
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    user_text::Language::keep_english();
    let mut arguments = env::args_os().skip(1);
    // The program also starts itself as a helper: to unpack some archives, to launch each confined
    // run, and to judge each submission.
    match (arguments.next(), arguments.next(), arguments.next()) {
        (Some(word), Some(format), Some(path)) if word == intake::UNPACKER => {
            intake::unpack(&format, Path::new(&path))
        }
        (Some(word), ..) if word == sandbox::LAUNCHER => sandbox::launch(),
        (Some(word), Some(folder), _) if word == grading::WORKER => {
            conclude(|| grading::work(Path::new(&folder)).map(|()| Exit::Success))
        }
        _ => conclude(|| run(Cli::parse().command)),
    }
}

fn run(command: Command) -> Result<Exit> {
    catch_interrupts()?;
    let kit = Kit::find()?;
    let done = match command {
        Command::Verify(args) => return verify::run(&kit, &args),
        Command::Stubs(args) => return stubs::run(&kit, &args),
        Command::Translate(args) => return translate::run(&kit, &args),
        Command::Book(args) => return book::run(&kit, &args),
        Command::Course(command) => course::run(&kit, &command),
        Command::Dist(args) => dist::run(&kit, &args),
        Command::Grade(args) => grade::run(&kit, &args),
        Command::Review(args) => review::run(&kit, &args),
        Command::Merge(args) => merge::run(&kit, &args),
        Command::New(args) => new::run(&kit, &args),
        Command::Gradescope(args) => gradescope::run(&kit, &args),
    };
    done.map(|()| Exit::Success)
}
