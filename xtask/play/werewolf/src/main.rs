//! The front end of the werewolf track.

mod screen;
mod story;
mod tale;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use play_console::{Credits, Seed, tr};
use werewolf::s09_full_day::exam;
use werewolf::{Card, Setup, Transcript};

use screen::Table;

/// Loups-garous, on your code. Add --solutions to run the solutions instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play werewolf", allow_negative_numbers = true)]
struct Options {
    /// Print the transcript of one day instead of playing
    #[arg(long, conflicts_with_all = ["players", "role", "catch_probability"])]
    exam: bool,
    /// Print the story of a village with the roles of the step `powers` instead of playing
    #[arg(long, conflicts_with_all = ["exam", "players", "role", "catch_probability"])]
    powers: bool,
    /// How many sit at the table, from 7 to 18
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u8).range(7..=18))]
    players: u8,
    /// Your role. Without it, the game asks
    #[arg(long, ignore_case = true)]
    role: Option<Role>,
    /// The chance that the little girl is caught when she spies
    #[arg(long, value_name = "P", default_value_t = 0.25, value_parser = play_console::probability)]
    catch_probability: f64,
    #[command(flatten)]
    seed: Seed,
}

#[derive(Clone, Copy, ValueEnum)]
enum Role {
    Peasant,
    FortuneTeller,
    LittleGirl,
    Werewolf,
    Random,
}

fn main() -> ExitCode {
    let options: Options = play_console::parse();
    let credits = Credits::from_environment();
    if !credits.is_handed_out("full_day") {
        return play_console::refuse(tr!("this game needs steps that are not handed out yet"));
    }
    if options.exam {
        return print_the_exam();
    }
    if options.powers {
        return print_a_tale(options.seed.or_random());
    }
    if let Err(missing) = credits.require(&["engine_loop", "night", "vote", "victory"]) {
        return play_console::refuse(tr!(
            "{reason}. For one day only, use `--exam`.",
            reason = missing
        ));
    }
    let setup = Setup {
        players: options.players.into(),
        card: options.role.and_then(|role| match role {
            Role::Peasant => Some(Card::Peasant),
            Role::FortuneTeller => Some(Card::FortuneTeller),
            Role::LittleGirl => Some(Card::LittleGirl),
            Role::Werewolf => Some(Card::WereWolf),
            Role::Random => None,
        }),
        catch_chance: options.catch_probability,
    };
    play_console::run(&tr!("Without one, add `--exam`."), |_| {
        let mut table = Table::new(setup, options.seed.or_random());
        if options.role.is_some() {
            table.deal(setup.card);
        }
        table
    })
}

fn print_a_tale(seed: u64) -> ExitCode {
    match Credits::from_environment().require(&["powers"]) {
        Ok(()) => play_console::run_plain(|| {
            play_console::print(tale::tell(seed));
        }),
        Err(missing) => play_console::refuse(missing),
    }
}

fn print_the_exam() -> ExitCode {
    /// Prints even during a panic: what was said before it shows how far the game went.
    struct Printed(Transcript);

    impl Drop for Printed {
        fn drop(&mut self) {
            play_console::print(&self.0);
        }
    }

    play_console::run_plain(|| exam(&mut Printed(Transcript::new()).0))
}
