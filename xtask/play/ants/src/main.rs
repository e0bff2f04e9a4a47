//! The front end of the ants track.

mod board;
mod options;
mod palette;
mod parts;
mod screen;
mod script;
mod session;
mod words;

use std::process::ExitCode;

use ants::Outcome;
use clap::Parser;
use play_console::print;
use serde_json::json;

use options::Options;
use screen::AntsScreen;
use session::{Plan, Session};

fn main() -> ExitCode {
    let options = Options::parse();
    match play_console::prepare(|credits| Plan::new(&options, credits)) {
        Err(status) => status,
        Ok(plan) if options.json => play_console::run_plain(|| replay(plan)),
        Ok(plan) => play_console::run("Without one, add `--script FILE --json`.", |_| {
            AntsScreen::new(plan)
        }),
    }
}

/// Plays to the end with no screen, and prints the result.
fn replay(plan: Plan) {
    let mut session = Session::new(plan);
    let outcome = loop {
        for refusal in session.play_planned_moves() {
            eprintln!("{}", play_console::escape(&refusal));
        }
        session.game.end_turn();
        match session.game.outcome() {
            Some(Outcome::Won) => break "won",
            Some(Outcome::Lost) => break "lost",
            Some(Outcome::Unfinished) => break "unfinished",
            None => {}
        }
    };
    let (turn, food, bees) = (
        session.game.turn().0,
        session.game.colony.food().0,
        session.game.bees_left(),
    );
    if let Some(line) = session.first_unplayed_line() {
        eprintln!("line {line} was not played: the game ended on turn {turn}");
    }
    let result = json!({"outcome": outcome, "turn": turn, "food": food, "bees_left": bees});
    print(format!("{result}\n"));
}
