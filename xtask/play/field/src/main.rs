//! The front end of the field track.

mod cast;
mod forecast;
mod knobs;
mod map;
mod screen;
mod setup;

use std::process::ExitCode;

use clap::Parser;
use play_console::{Credits, print};

use cast::Cast;
use screen::FieldScreen;
use setup::{Options, Setup};

fn main() -> ExitCode {
    let options = Options::parse();
    let prepared = play_console::prepare(|credits| Setup::new(&options, credits));
    match (prepared, options.steps) {
        (Err(status), _) => status,
        (Ok(setup), Some(steps)) if options.csv => play_console::run_plain(|| csv(&setup, steps)),
        (Ok(setup), steps) => {
            play_console::run("Without one, add `--steps 100 --csv`.", |credits| {
                FieldScreen::new(setup, Cast::new(credits), steps)
            })
        }
    }
}

/// A row for the start, then one after each step.
fn csv(setup: &Setup, steps: u64) {
    let cast = Cast::new(&Credits::from_environment());
    let mut field = setup.field(&cast);
    let mut climate = setup.climate();
    print("step,grass,sheep,wolves\n");
    for step in 0..=steps {
        if step > 0 {
            forecast::step(&mut field, climate.as_mut());
        }
        let [sheep, wolves] = [cast::SHEEP_STEP, cast::WOLF_STEP]
            .map(|step| cast.first_of(step).map_or(0, |member| member.count(&field)));
        if !print(format!("{step},{},{sheep},{wolves}\n", field.grass_count())) {
            break;
        }
    }
}
