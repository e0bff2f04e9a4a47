//! The front end of the sorting track: a timetable, before and after.

use std::process::ExitCode;

use clap::Parser;
use play_console::{Author, Credits, Seed, tr};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sorting::s02_sort_heures::sort_timetable;
use sorting::s03_merge_sort::merge_sort;
use sorting::{Heure, Lesson};

/// Sorts a timetable with your code. Add --solutions to run the solutions instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play sorting")]
struct Options {
    #[command(flatten)]
    seed: Seed,
}

fn main() -> ExitCode {
    let seed = play_console::parse::<Options>().seed.or_random();
    play_console::run_plain(|| {
        play_console::print(page(seed, &Credits::from_environment()));
    })
}

fn timetable(seed: u64) -> Vec<Lesson> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let lesson = |subject| {
        let start = Heure::new(dice.random_range(8..18), 15 * dice.random_range(0..4))?;
        Some(Lesson { start, subject })
    };
    let subjects = [
        tr!("Algebra"),
        tr!("English"),
        tr!("Rust"),
        tr!("Sport"),
        tr!("Physics"),
        tr!("History"),
        tr!("Java"),
        tr!("Music"),
    ];
    subjects.into_iter().filter_map(lesson).collect()
}

/// The timetable beside the result of each sort. An unwritten sort shows "(not written yet)".
fn page(seed: u64, credits: &Credits) -> String {
    let before = timetable(seed);
    let column =
        |step: &str, sort: &dyn Fn() -> Vec<String>| match credits.author(&["heure_ord", step]) {
            Author::Unwritten => vec![tr!("(not written yet)")],
            _ => sort(),
        };
    let by_library = column("sort_heures", &|| {
        let mut lessons = before.clone();
        sort_timetable(&mut lessons);
        lessons.iter().map(Lesson::to_string).collect()
    });
    let by_merging = column("merge_sort", &|| {
        // `Lesson` is not `Ord`, so sort pairs of a time and an index. The index keeps ties in
        // order.
        let pairs = before.iter().map(|lesson| lesson.start).zip(0..).collect();
        let lesson = |(_, index): (Heure, usize)| before[index].to_string();
        merge_sort(pairs).into_iter().map(lesson).collect()
    });

    let row = |cells: [&str; 3]| {
        format!("{:20}{:24}{}", cells[0], cells[1], cells[2])
            .trim_end()
            .to_string()
            + "\n"
    };
    let mut page = tr!("A timetable (seed {seed})", seed = seed) + "\n\n";
    page += &row([
        &tr!("Before"),
        &tr!("After sort_timetable"),
        &tr!("After merge_sort"),
    ]);
    for index in 0..before.len().max(by_merging.len()) {
        let original = before.get(index).map(Lesson::to_string);
        let cells = [
            original.as_ref(),
            by_library.get(index),
            by_merging.get(index),
        ];
        page += &row(cells.map(|cell| cell.map_or("", String::as_str)));
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sorts_stand_beside_the_timetable() {
        insta::assert_snapshot!(page(1, &Credits::default()));
    }

    #[test]
    fn an_unwritten_sort_is_named() {
        insta::assert_snapshot!(page(1, &Credits::parse("merge_sort=unwritten")));
    }
}
