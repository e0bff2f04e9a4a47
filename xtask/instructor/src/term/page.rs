//! Writes a course's marks: `marks.csv` for the registry, and `marks.html` for the instructor.

use std::path::PathBuf;

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use xtask::course::Points;
use xtask::disk::write_if_changed;

use super::{Class, Course, Part, Planned, Progress, Results, StudentProgress};
use crate::export::html::{page, prose};
use crate::export::printable;
use crate::formats::as_text;

/// Writes both files in the course's folder, and returns their paths, the page's first.
pub fn write_marks(course: &Course, progress: &Progress) -> Result<[PathBuf; 2]> {
    let paths = ["marks.html", "marks.csv"].map(|name| course.folder.join(name));
    write_if_changed(&paths[1], table(course, progress)?)?;
    write_if_changed(
        &paths[0],
        page("The course's marks", body(course, progress), None),
    )?;
    Ok(paths)
}

fn table(course: &Course, progress: &Progress) -> Result<Vec<u8>> {
    let mut header = Vec::from(["login", "name", "group"].map(String::from));
    header.extend(
        course
            .assignments
            .iter()
            .map(|planned| as_text(&planned.name)),
    );
    header.extend(["final", "note"].map(String::from));
    let row = |student: &StudentProgress| {
        let mut row = Vec::from(
            [&student.login, &student.name, &student.groups.join(", ")].map(|text| as_text(text)),
        );
        row.extend(course.assignments.iter().zip(&student.parts).map(
            |(planned, part)| match part {
                Part::Mark(mark) => course.locale.number(Some(*mark)),
                _ => word(planned, part).into(),
            },
        ));
        row.push(course.locale.number(course.final_mark(&student.parts).ok()));
        row.push(as_text(&note(course, student)));
        row
    };
    course
        .locale
        .table(header, progress.students.iter().map(row).collect())
}

/// The word that stands in place of a mark. Most students sit no resit, so they are not missing.
fn word(planned: &Planned, part: &Part) -> &'static str {
    match part {
        Part::Missing | Part::MissingAsZero if planned.replaces.is_some() => "",
        Part::NotGraded | Part::Mark(_) => "",
        Part::Held(_) => "held",
        Part::Missing | Part::MissingAsZero => "missing",
        Part::Absent => "absent",
        Part::Excused => "excused",
    }
}

/// What the final mark waits for, or else each 0 in it that is not a mark.
fn note(course: &Course, student: &StudentProgress) -> String {
    let mut notes = course.final_mark(&student.parts).err().unwrap_or_else(|| {
        let zeros = course.zeros(&student.parts).into_iter();
        zeros
            .map(|name| format!("no work for {name}, which is taken as 0"))
            .collect()
    });
    notes.extend(
        student
            .is_unlisted
            .then(|| format!("not in {}", Class::FILE)),
    );
    notes.join("; ")
}

fn body(course: &Course, progress: &Progress) -> Markup {
    let students = &progress.students;
    let finals = Vec::from_iter(
        students
            .iter()
            .filter_map(|student| course.final_mark(&student.parts).ok()),
    );
    let behind = Vec::from_iter(
        students
            .iter()
            .filter_map(|student| Some((student, student.falling_behind(course)?))),
    );
    let graded = progress
        .results
        .iter()
        .filter(|results| **results != Results::None);
    html! {
        style { (PreEscaped(include_str!("page.css"))) }
        h1 { "The course's marks" }
        dl.figures {
            div { dt { "assignments graded" } dd { (graded.count()) " of " (course.assignments.len()) } }
            div { dt { "final marks" } dd { (finals.len()) " of " (students.len()) } }
            @if let Some(mean) = mean(&finals) { div { dt { "their mean" } dd { (mean) " / " (course.scale) } } }
            div { dt { "falling behind" } dd { (behind.len()) } }
        }
        p.faint { (formula(course)) }

        h2 { "Falling behind" }
        p.faint { "A mean under half of the scale, or no work for the latest assignment, or none for two." }
        @if behind.is_empty() { p { "Nobody." } } @else {
            table.stacks { @for (student, reason) in &behind { tr { th scope="row" { (name(student)) } td { (reason) } } } }
        }

        (undecided(course, progress))

        h2 { "Each student" }
        table.term {
            thead { tr {
                th { "Student" }
                @for planned in &course.assignments { th.number { (planned.name) br; small { "/ " (planned.rubric.scale) } } }
                th.number { "So far" br; small { "/ " (course.scale) } }
                th.number { "Final" br; small { "/ " (course.scale) } }
            } }
            tbody { @for student in students { tr {
                th scope="row" { (name(student)) }
                @for (planned, part) in course.assignments.iter().zip(&student.parts) { (cell(planned, part)) }
                td.number data-label="so far" { @if let Some(mean) = course.mean_so_far(&student.parts) { (mean) } }
                td.number data-label="final" title=(note(course, student)) {
                    @match course.final_mark(&student.parts) { Ok(mark) => strong { (mark) }, Err(_) => small { "waits" } }
                }
            } } }
        }
    }
}

/// The held and missing parts that keep a final mark waiting, each with what to do.
fn undecided(course: &Course, progress: &Progress) -> Markup {
    let mut rows = Vec::new();
    for (index, planned) in course.assignments.iter().enumerate() {
        let mut by_reason: Vec<(String, Vec<&StudentProgress>)> = Vec::new();
        for student in progress
            .students
            .iter()
            .filter(|student| course.final_mark(&student.parts).is_err())
        {
            let reason = match &student.parts[index] {
                Part::Held(reason) => reason.clone(),
                Part::Missing if planned.replaces.is_none() => "Nothing was handed in. Write `absent` as their `override` in adjustments.csv for a 0, or list them as `excused` in course.toml.".into(),
                _ => continue,
            };
            match by_reason.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, students)) => students.push(student),
                None => by_reason.push((reason, vec![student])),
            }
        }
        rows.extend(
            by_reason
                .into_iter()
                .map(|(reason, students)| (&planned.name, reason, students)),
        );
    }
    html! { @if !rows.is_empty() {
        h2 { "To decide" }
        table.stacks { @for (assignment, reason, students) in rows { tr {
            td.name { a href={ (assignment) "/results/index.html" } { (assignment) } }
            td {
                p { (printable(&Vec::from_iter(students.iter().map(|student| shown_name(student))).join(", "))) }
                p.faint { (prose(&reason)) }
            }
        } } }
    } }
}

fn cell(planned: &Planned, part: &Part) -> Markup {
    let class = match part {
        Part::Mark(mark) if *mark + *mark >= planned.rubric.scale => "passed",
        Part::Mark(_) => "failed",
        Part::Held(_) => "partly",
        _ if part.has_no_work() && !word(planned, part).is_empty() => "broken",
        _ => "idle",
    };
    html! { td.number.(class) data-label=(planned.name) {
        @if let Part::Mark(mark) = part { (mark) } @else { (word(planned, part)) }
    } }
}

fn shown_name(student: &StudentProgress) -> &str {
    if student.name.is_empty() {
        &student.login
    } else {
        &student.name
    }
}

fn name(student: &StudentProgress) -> Markup {
    html! {
        (printable(shown_name(student))) " "
        small { (printable(&student.login)) " " (printable(&student.groups.join(", "))) }
        @if student.is_unlisted { " " mark { "not in " (Class::FILE) } }
    }
}

fn mean(marks: &[Points]) -> Option<Points> {
    let sum: Points = marks.iter().copied().sum();
    (!marks.is_empty()).then(|| sum.rescaled(Points::whole(marks.len() as i64), Points::whole(1)))
}

/// How the final mark is made, in a sentence.
fn formula(course: &Course) -> String {
    let name = |index: &usize| course.assignments[*index].name.as_str();
    let terms = course.terms().into_iter().map(|(count, of)| {
        let weight = course.assignments[of[0]].weight;
        let names = Vec::from_iter(of.iter().map(name)).join(", ");
        match of.len() {
            1 => format!("{names} × {weight}"),
            _ => format!("the best {count} of {names}, each × {weight}"),
        }
    });
    let resits = course.assignments.iter().filter_map(|planned| {
        let condition = if planned.keeps_best {
            " if it is higher"
        } else {
            ""
        };
        Some(format!(
            " {} replaces {}{condition}.",
            planned.name,
            name(&planned.replaces?)
        ))
    });
    format!(
        "The final mark is the weighted mean of: {}.{}",
        Vec::from_iter(terms).join("; "),
        String::from_iter(resits)
    )
}
