//! The front end of the ants track.

mod board;
mod options;
mod palette;
mod parts;
mod plan;
mod screen;
mod script;
mod session;
mod view;
mod web;
mod words;

use std::process::ExitCode;

use play_console::{Credits, print, refuse, tr};
use serde_json::json;

use options::Options;
use plan::Plan;
use screen::AntsScreen;
use session::Session;
use web::WebAnts;
use words::Tone;

fn main() -> ExitCode {
    let options: Options = play_console::parse();
    let script = match options.read_script() {
        Ok(script) => script,
        Err(reason) => return refuse(reason),
    };
    let plan = |credits: &Credits| Plan::new(&options.choices, script, options.auto, credits);
    if play_console::web::is_wanted() {
        if options.json {
            return refuse(tr!(
                "`--json` plays with no screen. Leave it out, or leave out `--web`"
            ));
        }
        return play_console::web::run(|credits| plan(credits).map(WebAnts::new));
    }
    match play_console::prepare(plan) {
        Err(status) => status,
        Ok(plan) if options.json => play_console::run_plain(|| replay(plan)),
        Ok(plan) => play_console::run(&tr!("Without one, add `--script FILE --json`."), |_| {
            AntsScreen::new(plan)
        }),
    }
}

/// Plays to the end with no screen, and prints the result.
fn replay(plan: Plan) {
    let mut session = Session::new(plan);
    let outcome = loop {
        for line in session.log.drain(..) {
            if line.tone == Tone::Refusal {
                eprintln!("{}", line.text);
            }
        }
        session.next_turn();
        if let Some(outcome) = session.game.outcome() {
            break words::outcome(outcome);
        }
    };
    let (turn, food, bees) = (
        session.game.turn().0,
        session.game.colony.food().0,
        session.game.bees_left(),
    );
    if let Some(line) = session.first_unplayed_line() {
        let warning = tr!(
            "line {line} was not played: the game ended on turn {turn}",
            line = line,
            turn = turn
        );
        eprintln!("{warning}");
    }
    let result = json!({"outcome": outcome, "turn": turn, "food": food, "bees_left": bees});
    print(format!("{result}\n"));
}
