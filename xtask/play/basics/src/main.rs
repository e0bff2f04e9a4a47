//! The front end of the basics track: one day of the ferry, as text.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use basics::s02_names::{badge, shorten};
use basics::s03_moves::{land, roll_call};
use basics::s04_borrows::add_young;
use basics::s05_river::{minutes, most_kilos, sign};
use basics::s06_lookup::leave;
use basics::s08_tariffs::{Day, Night, Receipt};
use basics::s09_listing::listed;
use basics::s10_reading::{ReadError, read_quay};
use basics::s11_crossings::{Crossings, takings};
use basics::{Animal, River};
use clap::Parser;
use play_console::{Author, Credits, Seed, tr};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const QUAY: &str =
    "Biquette, 45\nMarguerite, 380\nMimi, 3\nNapoléon, 160\nGaston, 900\nCadichon, 210";
const MOST_ANIMALS: usize = 1000;
const MOST_KILOS: u32 = 10_000;
/// The steps that the crossings run, besides those of the river and the quay.
const CROSSING_STEPS: [&str; 7] = [
    "fare",
    "names",
    "moves",
    "borrows",
    "ferry",
    "tariffs",
    "crossings",
];

/// Runs the ferry for a day with your code. Add --solutions to run the solutions instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play basics")]
struct Options {
    /// A text file of your own animals, with one line such as `Ada, 40` for each
    file: Option<PathBuf>,
    /// Use the night tariff
    #[arg(long)]
    night: bool,
    /// This animal goes home before the first crossing
    #[arg(long, value_name = "NAME")]
    without: Option<String>,
    #[command(flatten)]
    seed: Seed,
}

fn main() -> ExitCode {
    let options: Options = play_console::parse();
    let text = match &options.file {
        None => QUAY.to_string(),
        Some(path) => match fs::read(path) {
            Ok(bytes) => play_console::decode(&bytes),
            Err(error) => {
                let path = path.display();
                return play_console::refuse(tr!(
                    "cannot read {path}: {error}",
                    path = path,
                    error = error
                ));
            }
        },
    };
    let seed = options.seed.or_random();
    play_console::run_plain(|| {
        play_console::print(page(&options, seed, &text, &Credits::from_environment()));
    })
}

fn river(seed: u64) -> River {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    match dice.random_range(0..6) {
        0 => River::Calm,
        1 => River::Flood {
            centimetres: dice.random_range(5..60),
        },
        _ => River::Wind(dice.random_range(5..62)),
    }
}

/// The day, as far as the steps that are written can tell it.
fn page(options: &Options, seed: u64, text: &str, credits: &Credits) -> String {
    let mut lines = vec![
        tr!("A day at the ferry (seed {seed})", seed = seed),
        String::new(),
    ];
    let missing = |steps: &[&str]| {
        let is_unwritten = |step: &&&str| credits.author(&[step]) == Author::Unwritten;
        match steps.iter().find(is_unwritten) {
            Some(step) => Err(tr!("The rest needs the step `{step}`.", step = step)),
            None => Ok(()),
        }
    };
    let mut tell = || {
        let river = river(seed);
        missing(&["river"])?;
        lines.push(tr!(
            "[{sign}] {river}: at most {kilos} kg, and {minutes} minutes to cross.",
            sign = sign(river),
            river = format!("{river:?}"),
            kilos = most_kilos(river),
            minutes = minutes(river)
        ));
        missing(&["listing", "reading", "lookup"])?;
        let mut quay = checked(read_quay(text))?;
        if let Some(name) = &options.without {
            lines.push(match leave(&mut quay, name) {
                Some(animal) => tr!("{animal} goes home.", animal = animal),
                None => tr!("No animal is called {name}.", name = name),
            });
        }
        lines.push(tr!("On the quay:"));
        lines.extend(quay.iter().map(|animal| format!("  {animal}")));
        missing(&CROSSING_STEPS)?;
        add_young(&mut quay);
        let crossings = Crossings::new(quay, most_kilos(river));
        lines.extend(match options.night {
            true => day(crossings, &Night::new(Box::new(Day))),
            false => day(crossings, &Day),
        });
        Ok::<(), String>(())
    };
    let end = tell().err();
    lines.extend(end);
    lines.join("\n") + "\n"
}

/// The animals that were read, if the steps can take them.
fn checked(read: Result<Vec<Animal>, ReadError>) -> Result<Vec<Animal>, String> {
    match read {
        Err(error) => Err(tr!(
            "Your `read_quay` refuses the list: {error}. Write each line as `Ada, 40`.",
            error = format!("{error:?}")
        )),
        Ok(quay) if quay.len() > MOST_ANIMALS || quay.iter().any(|a| a.kilos > MOST_KILOS) => {
            Err(tr!(
                "The quay takes at most {animals} animals, of at most {kilos} kg each.",
                animals = MOST_ANIMALS,
                kilos = MOST_KILOS
            ))
        }
        Ok(quay) => Ok(quay),
    }
}

fn day(mut crossings: Crossings, tariff: &impl Receipt) -> Vec<String> {
    let (mut lines, mut shore) = (Vec::new(), Vec::new());
    // A wrong step may never run out of crossings.
    let most = crossings.waiting().len();
    for (load, number) in crossings.by_ref().take(most).zip(1..) {
        let badges = load.iter().zip(shore.len() as u32 + 1..);
        let badges = badges.map(|(animal, number)| badge(number, &shorten(&animal.name, 6)));
        let deck = Vec::from_iter(badges).join(" ");
        let width = deck.chars().count();
        lines.extend([
            String::new(),
            tr!("Crossing {number}", number = number),
            format!("      {deck}"),
            format!("    \\_{}_/", "_".repeat(width)),
            format!("  ~~~~{}~~~~", "~".repeat(width)),
        ]);
        let paying = load.iter().filter(|animal| animal.kilos >= 5);
        lines.extend(paying.map(|animal| format!("    {}", tariff.receipt(animal))));
        land(load, &mut shore);
    }
    lines.extend([
        String::new(),
        tr!(
            "Still waiting: {names}",
            names = listed(&roll_call(crossings.waiting()))
        ),
        tr!("Takings: {cents} cents", cents = takings(&shore, tariff)),
    ]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(arguments: &[&str], text: &str, credits: &str) -> String {
        let options = Options::parse_from([&["basics"], arguments].concat());
        page(&options, 1, text, &Credits::parse(credits))
    }

    #[test]
    fn a_whole_day() {
        insta::assert_snapshot!(shown(&["--night", "--without", "Mimi"], QUAY, ""));
    }

    #[test]
    fn the_day_stops_at_an_unwritten_step() {
        let page = shown(&[], QUAY, "ferry=unwritten");
        assert!(
            page.ends_with("Cadichon (210 kg)\nThe rest needs the step `ferry`.\n"),
            "{page}"
        );
    }

    #[test]
    fn a_wrong_list_is_explained() {
        assert!(shown(&[], "Ada 40", "").contains("refuses the list: NoComma"));
        assert!(shown(&[], "Ada, 4000000000", "").contains("at most 10000 kg"));
    }
}
