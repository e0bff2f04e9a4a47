//! The front end of the field track.

mod cast;
mod knobs;
mod map;
mod screen;
mod setup;

use std::process::ExitCode;

use clap::Parser;
use play_console::{Credits, print, refuse};

use cast::Cast;
use screen::FieldScreen;
use setup::{Options, Setup};

fn main() -> ExitCode {
    let options = Options::parse();
    if let Err(missing) = Credits::from_environment().require(&cast::GRASS_STEPS) {
        return refuse(missing);
    }
    // Setting up already runs the student's code.
    let mut prepared = None;
    let status = play_console::run_plain(|| {
        prepared = Some(Setup::new(&options, &Credits::from_environment()))
    });
    match (prepared, options.steps) {
        (None, _) => status,
        (Some(Err(reason)), _) => refuse(reason),
        (Some(Ok(setup)), Some(steps)) if options.csv => {
            play_console::run_plain(|| csv(&setup, steps))
        }
        (Some(Ok(setup)), steps) => {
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
    print("step,grass,sheep,wolves\n");
    for step in 0..=steps {
        if step > 0 {
            field.step();
        }
        let [sheep, wolves] = [cast::SHEEP_STEP, cast::WOLF_STEP]
            .map(|step| cast.first_of(step).map_or(0, |member| member.count(&field)));
        if !print(format!("{step},{},{sheep},{wolves}\n", field.grass_count())) {
            break;
        }
    }
}
