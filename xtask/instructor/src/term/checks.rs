//! The rules that hold between the assignments of a plan.

use anyhow::{Error, Result, anyhow, ensure};
use xtask::course::Points;

use super::{Best, Class, Course, Planned};

/// The columns of `marks.csv` that are not named after an assignment.
const RESERVED: [&str; 5] = ["login", "name", "group", "final", "note"];

/// Checks `new` against the assignments that `course` has so far. An error comes with its key.
pub fn assignment(course: &Course, new: &Planned) -> Result<(), (&'static str, Error)> {
    let check = |key, is_right: bool, message: String| match is_right {
        true => Ok(()),
        false => Err((key, anyhow!(message))),
    };
    let (name, earlier) = (&new.name, &course.assignments);
    check(
        "name",
        !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c))
            && !name.starts_with('-'),
        "the name is also that of a folder. Use letters, digits, `-` and `_`, as in \"lab1\"."
            .into(),
    )?;
    let mut taken = earlier
        .iter()
        .map(|other| other.name.as_str())
        .chain(RESERVED);
    check(
        "name",
        !taken.any(|other| other.to_lowercase() == name.to_lowercase()),
        format!("marks.csv already has a column `{name}`. Choose another name."),
    )?;
    check(
        "weight",
        new.weight >= Points::ZERO,
        "a weight cannot be negative.".into(),
    )?;
    check(
        "missing_counts_as_zero",
        !new.missing_counts_as_zero || !course.class.students.is_empty(),
        format!(
            "list the class in {} first. Without it, one student under two names would get a 0.",
            Class::FILE
        ),
    )?;
    check(
        "track",
        new.editions.is_empty() || new.is_exam,
        "this track has editions, so its hand-outs stand apart. Add `exam = true`.".into(),
    )?;
    check(
        "keep_best",
        !new.keeps_best || new.replaces.is_some(),
        "this is for a resit. Add `replaces`, with the name of its exam.".into(),
    )?;
    if let Some(index) = new.replaces {
        let is_free = earlier[index].replaces.is_none()
            && earlier.iter().all(|other| other.replaces != Some(index));
        check(
            "replaces",
            is_free,
            format!("`{}` is a resit, or has one already.", earlier[index].name),
        )?;
    }

    // An exam's hand-out has nothing of the other weeks.
    let is_with_it =
        |other: &&Planned| !new.is_exam && !other.is_exam && other.track.name == new.track.name;
    let with_it = Vec::from_iter(earlier.iter().filter(is_with_it).chain([new]));
    for step in new.marked_steps() {
        for need in step.needs.iter().map(|&need| new.track.step(need)) {
            check(
                "steps",
                with_it.iter().any(|other| other.rubric.has(need)),
                format!(
                    "step {} needs step {} ({}), which this hand-out would lack. Add it to `steps`. To give it no points, write `points.{} = 0`.",
                    step.ordinal, need.ordinal, need.id.name, need.id.name
                ),
            )?;
        }
    }
    check(
        "blank",
        with_it[0].is_blank == new.is_blank,
        format!(
            "`{}` has the same track, and a track is handed out either as blank pages or as stubs. Give both the same `blank`.",
            with_it[0].name
        ),
    )?;
    for other in new.with_solutions.iter().map(|&index| &earlier[index]) {
        check(
            "with_solutions",
            !new.is_exam && !other.is_exam,
            "an exam's hand-out stands apart: it has no solutions, and no other has the exam's. Use `cargo xtask dist --with-solutions` after the exam.".into(),
        )?;
        check(
            "with_solutions",
            other.rubric.deadline.is_some(),
            format!(
                "`{}` has no `deadline`, so its solutions could never go out. Give it one.",
                other.name
            ),
        )?;
    }
    Ok(())
}

/// Checks `new` against the groups of assignments that `course` has so far.
pub fn best(course: &Course, new: &Best) -> Result<()> {
    ensure!(
        new.count <= new.of.len(),
        "`count` is {}, and `of` lists {}. Lower the count.",
        new.count,
        new.of.len()
    );
    let first = &course.assignments[new.of[0]];
    for (place, index) in new.of.iter().enumerate() {
        let Planned {
            name,
            weight,
            replaces,
            ..
        } = &course.assignments[*index];
        let mut listed = course
            .best
            .iter()
            .flat_map(|best| &best.of)
            .chain(&new.of[..place]);
        ensure!(
            !listed.any(|other| other == index),
            "`{name}` is listed twice. Keep one."
        );
        ensure!(
            replaces.is_none(),
            "`{name}` is a resit. List what it replaces."
        );
        ensure!(
            *weight == first.weight,
            "`{name}` and `{}` have different weights, so one could not stand for the other. Give them the same.",
            first.name
        );
    }
    Ok(())
}
