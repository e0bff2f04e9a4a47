//! The front end of the field track.

mod cast;
mod forecast;
mod knobs;
mod map;
mod screen;
mod session;
mod setup;
mod table;
mod view;
mod web;

use std::process::ExitCode;

use play_console::{Credits, print, refuse, tr};

use screen::FieldScreen;
use session::Session;
use setup::{Options, Setup};
use web::WebField;

fn main() -> ExitCode {
    let options: Options = play_console::parse();
    let setup = |credits: &Credits| Setup::new(&options, credits);
    if play_console::web::is_wanted() {
        if options.csv {
            return refuse(tr!(
                "`--csv` runs with no screen. Leave it out, or leave out `--web`"
            ));
        }
        return play_console::web::run(|credits| Ok(WebField::new(setup(credits)?, credits)));
    }
    match (play_console::prepare(setup), options.steps) {
        (Err(status), _) => status,
        (Ok(setup), Some(steps)) if options.csv => play_console::run_plain(|| csv(setup, steps)),
        (Ok(setup), _) => {
            play_console::run(&tr!("Without one, add `--steps 100 --csv`."), |credits| {
                FieldScreen::new(Session::new(setup, credits))
            })
        }
    }
}

/// Prints the populations as CSV: a row for the start, then one after each step.
fn csv(setup: Setup, steps: u64) {
    let mut session = Session::new(setup, &Credits::from_environment());
    print("step,grass,sheep,wolves\n");
    for step in 0..=steps {
        if step > 0 {
            session.advance();
        }
        let counts = session.counts();
        let [sheep, wolves] = [cast::SHEEP_STEP, cast::WOLF_STEP].map(|step| {
            let index = session.cast.first_of(step);
            index.map_or(0, |index| counts[index + 1])
        });
        if !print(format!("{step},{},{sheep},{wolves}\n", counts[0])) {
            break;
        }
    }
}
