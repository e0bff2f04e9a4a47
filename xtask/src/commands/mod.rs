//! The command line. Each command has its module.

mod advice;
mod book;
mod check;
mod hint;
mod instructor;
mod judging;
mod list;
mod mdbook;
mod one_test;
mod play;
mod reset;
mod saves;
mod solution;
mod submit;
mod update;
mod watch;
mod web;
mod work;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use user_text::{Language, command_line, language, tr, translated};

use crate::course::Kit;
use crate::process::{self, Interrupted};
use crate::report::{Tone, escape_controls, is_dumb_terminal};
pub use book::Args as BookArgs;
pub use mdbook::mdbook;

/// Menagerie: learn Rust by building games. Start with `cargo xtask check`.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Mark your steps, explain what fails, and say what to do next
    Check(check::Args),
    /// Check each step as you save it
    Watch(watch::Args),
    /// Show every step with its status and points
    List(list::Args),
    /// Show one more hint for a step
    Hint(hint::Args),
    /// Show the solution beside your answer, once your step passes
    Solution(solution::Args),
    /// Show clippy's advice on your code, and your items that have no doc comment
    Advice(advice::Args),
    /// Start a step again, or bring back an earlier version of your work
    Reset(reset::Args),
    /// Pack a track for your instructor
    Submit(submit::Args),
    /// Take in your instructor's update, or a newer hand-out. Your work is kept
    Update(update::Args),
    /// Run a track's game on your code
    Play(play::Args),
    /// Build the book and open it in a browser
    Book(book::Args),
    /// For instructors: run a whole term from one file
    Course(instructor::Args),
    /// For instructors: make the students' hand-out
    Dist(instructor::Args),
    /// For instructors: grade a class
    Grade(instructor::Args),
    /// For instructors: mark by hand, in a browser
    Review(instructor::Args),
    /// For instructors: join the shards of a class
    Merge(instructor::Args),
    /// For authors: write a small track or step that works
    New(instructor::Args),
    /// For authors: prove that the kit is sound
    Verify(instructor::Args),
    /// For authors: compare exercises/ with the stubs derived from solutions/
    Stubs(instructor::Args),
    /// For authors: list the students' text that a language lacks
    Translate(instructor::Args),
}

impl Command {
    /// Whether the student's files are backed up first. `watch` and `reset` do that themselves.
    fn is_about_students_work(&self) -> bool {
        match self {
            Self::Check(args) => !args.solutions,
            Self::Play(args) => !args.solutions,
            Self::List(_) | Self::Hint(_) | Self::Solution(_) | Self::Advice(_) => true,
            Self::Submit(_) => true,
            _ => false,
        }
    }
}

/// A command's exit status. A command that returns an `Err` also exits with status 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// What was checked is not right.
    Failure = 1,
    /// The command line is wrong, or the kit or the machine is at fault.
    Error = 2,
}

impl Exit {
    pub fn success_if(all_is_well: bool) -> Self {
        if all_is_well {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let matches = command_line::matches(match Kit::find() {
        Ok(kit) if kit.is_handout() => for_students(Cli::command()),
        _ => Cli::command(),
    });
    conclude(|| run(Cli::from_arg_matches(&matches)?.command))
}

/// Hides from `--help` the commands and options that a hand-out (the students' copy) cannot run.
fn for_students(mut program: clap::Command) -> clap::Command {
    for name in [
        "course",
        "dist",
        "grade",
        "review",
        "merge",
        "new",
        "verify",
        "stubs",
        "translate",
    ] {
        program = program.mut_subcommand(name, |command| command.hide(true));
    }
    for name in ["check", "play"] {
        program = program.mut_subcommand(name, |command| {
            command.mut_arg("solutions", |option| option.hide(true))
        });
    }
    program
}

/// The clap definition of the whole command line.
pub fn command_line() -> clap::Command {
    Cli::command()
}

/// Runs `command`, shows its error if it has one, and gives the exit status.
pub fn conclude(command: impl FnOnce() -> Result<Exit>) -> ExitCode {
    // By default, `anstream` colours even a dumb terminal when `CI` is set.
    if is_dumb_terminal() {
        anstream::ColorChoice::Never.write_global();
    }
    match command() {
        Ok(exit) => ExitCode::from(exit as u8),
        // The status with which shells report Ctrl-C.
        Err(error) if error.is::<Interrupted>() => ExitCode::from(130),
        Err(error) => {
            // The crate that installs updates has no dependency, so its errors come in English.
            let causes = error.chain().map(|cause| translated(&cause.to_string()));
            let message =
                causes.reduce(|label, text| tr!("{label}: {text}", label = label, text = text));
            let message = escape_controls(&message.unwrap_or_default());
            anstream::eprintln!("{} {message}", Tone::Bad.paint(tr!("error:")));
            ExitCode::from(Exit::Error as u8)
        }
    }
}

fn run(command: Command) -> Result<Exit> {
    process::catch_interrupts()?;
    if let Err(error) = Language::of_the_program() {
        bail!(
            "{error} Correct or remove the variable {}.",
            language::VARIABLE
        );
    }
    let root = Kit::find_root()?;
    if handout_update::is_pending(&root) {
        anstream::eprint!(
            "{}",
            translated(&handout_update::finish(&root)?.to_string())
        );
    }
    if let Command::Update(args) = &command {
        let exit = update::run(&root, args)?;
        anstream::eprint!("{}", work::keep(&Kit::open(&root)?));
        return Ok(exit);
    }
    anstream::eprint!("{}", update::advice(&root));
    let kit = Kit::open(&root)?;
    if command.is_about_students_work() {
        anstream::eprint!("{}", work::keep(&kit));
    }
    match command {
        Command::Update(_) => unreachable!("it has been run above"),
        Command::Check(args) => check::run(&kit, &args),
        Command::Hint(args) => hint::run(&kit, &args),
        Command::Watch(args) => watch::run(&kit, &args),
        Command::List(args) => list::run(&kit, &args),
        Command::Solution(args) => solution::run(&kit, &args),
        Command::Advice(args) => advice::run(&kit, &args),
        Command::Reset(args) => reset::run(&kit, &args),
        Command::Submit(args) => submit::run(&kit, &args),
        Command::Play(args) => play::run(&kit, &args),
        Command::Book(args) => book::run(&kit, &args),
        Command::Course(args) => instructor::run(&kit, "course", &args.options),
        Command::Dist(args) => instructor::run(&kit, "dist", &args.options),
        Command::Grade(args) => instructor::run(&kit, "grade", &args.options),
        Command::Review(args) => instructor::run(&kit, "review", &args.options),
        Command::Merge(args) => instructor::run(&kit, "merge", &args.options),
        Command::New(args) => instructor::run(&kit, "new", &args.options),
        Command::Verify(args) => instructor::run(&kit, "verify", &args.options),
        Command::Translate(args) => instructor::run(&kit, "translate", &args.options),
        Command::Stubs(args) => instructor::run(&kit, "stubs", &args.options),
    }
}
