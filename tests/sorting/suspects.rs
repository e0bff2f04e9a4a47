//! The functions that the student tests in step 4: right versions of each, and wrong ones.
//! Finding the mistakes is the exercise, so try it before you read this file.

use sorting::{Heure, Lesson};

pub type Search = fn(&[u32], u32) -> Option<usize>;
pub type Clashes = fn(&[Lesson]) -> Vec<Heure>;

pub const RIGHT_SEARCHES: &[Search] = &[by_scanning, by_halving];

/// Each with the case in which it goes wrong.
pub const WRONG_SEARCHES: [(&str, Search); 10] = [
    (
        "the wanted number is the first of the list",
        |all, wanted| by_scanning(all, wanted).filter(|&index| index > 0),
    ),
    (
        "the wanted number is the last of the list",
        |all, wanted| by_scanning(all, wanted).filter(|&index| index + 1 < all.len()),
    ),
    ("the wanted number is there several times", |all, wanted| {
        all.iter().rposition(|&number| number == wanted)
    }),
    (
        "the wanted number falls between two others",
        |all, wanted| {
            let index = all.iter().position(|&number| number >= wanted)?;
            (all[0] <= wanted).then_some(index)
        },
    ),
    (
        "the wanted number is below all the others",
        |all, wanted| by_scanning(all, wanted).or_else(|| (wanted < *all.first()?).then_some(0)),
    ),
    (
        "the wanted number is above all the others",
        |all, wanted| {
            by_scanning(all, wanted).or_else(|| (wanted > *all.last()?).then_some(all.len()))
        },
    ),
    (
        "the wanted number is there once, in the middle",
        |all, wanted| {
            let index = by_scanning(all, wanted)?;
            let is_inside = index > 0 && all.get(index + 1).is_some_and(|&next| next != wanted);
            Some(index + usize::from(is_inside))
        },
    ),
    (
        "the wanted number is in the very middle of the list, and also just before it",
        |all, wanted| {
            let middle = all.len().saturating_sub(1) / 2;
            let is_there = all.get(middle) == Some(&wanted);
            is_there.then_some(middle).or(by_scanning(all, wanted))
        },
    ),
    (
        "the wanted number is there three times or more",
        |all, wanted| {
            let first = by_scanning(all, wanted)?;
            Some(first + usize::from(all.get(first + 2) == Some(&wanted)))
        },
    ),
    ("the list is empty", |all, wanted| {
        by_scanning(all, wanted).or(all.is_empty().then_some(0))
    }),
];

pub const RIGHT_CLASHES: &[Clashes] = &[in_order, backwards, first_one_last];

pub const WRONG_CLASHES: [(&str, Clashes); 9] = [
    ("two lessons clash", |all| {
        let mut times = in_order(all);
        times.retain(|&time| count_at(all, time) > 2);
        times
    }),
    ("there are clashes at two different times", |all| {
        in_order(all).into_iter().take(1).collect()
    }),
    ("three lessons start together", |all| {
        let repeated = |time| vec![time; count_at(all, time) - 1];
        in_order(all).into_iter().flat_map(repeated).collect()
    }),
    ("the lessons that clash are not next to each other", |all| {
        let mut times = in_order(all);
        times.retain(|&time| all.windows(2).any(|pair| count_at(pair, time) == 2));
        times
    }),
    (
        "two lessons start in one hour, at different minutes",
        |all| starts(all, |a, b| a.start.hours() == b.start.hours()),
    ),
    ("the lessons that clash have the same subject", |all| {
        starts(all, |a, b| a.start == b.start && a.subject != b.subject)
    }),
    ("the lessons that clash have different subjects", |all| {
        starts(all, |a, b| a == b)
    }),
    (
        "it gives the right number of times, but a wrong time",
        |all| {
            let later = |time: Heure| Heure::new((time.hours() + 1) % 24, time.minutes());
            in_order(all).into_iter().filter_map(later).collect()
        },
    ),
    ("it gives one time twice, in place of two times", |all| {
        let times = in_order(all);
        times.iter().map(|_| times[0]).collect()
    }),
];

fn by_scanning(all: &[u32], wanted: u32) -> Option<usize> {
    all.iter().position(|&number| number == wanted)
}

fn by_halving(all: &[u32], wanted: u32) -> Option<usize> {
    let index = all.partition_point(|&number| number < wanted);
    (all.get(index) == Some(&wanted)).then_some(index)
}

fn in_order(all: &[Lesson]) -> Vec<Heure> {
    starts(all, |a, b| a.start == b.start)
}

fn backwards(all: &[Lesson]) -> Vec<Heure> {
    in_order(all).into_iter().rev().collect()
}

fn first_one_last(all: &[Lesson]) -> Vec<Heure> {
    let times = in_order(all);
    let (first, others) = times.split_at(times.len().min(1));
    [others, first].concat()
}

/// The start of each lesson that is in `conflict` with a later one, without repeats.
fn starts(all: &[Lesson], conflict: fn(&Lesson, &Lesson) -> bool) -> Vec<Heure> {
    let mut times = Vec::new();
    for (index, lesson) in all.iter().enumerate() {
        let has_conflict = all[index + 1..].iter().any(|other| conflict(lesson, other));
        if has_conflict && !times.contains(&lesson.start) {
            times.push(lesson.start);
        }
    }
    times
}

fn count_at(all: &[Lesson], time: Heure) -> usize {
    all.iter().filter(|lesson| lesson.start == time).count()
}
