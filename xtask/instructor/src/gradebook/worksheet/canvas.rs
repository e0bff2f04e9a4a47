//! Reads Canvas's gradebook export, which has a column for each assignment of the course.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::{Enrolment, Origin, Row, Worksheet, maximum};
use crate::formats::{Sheet, names};

/// The title of the first column. It is `LastName` if the course splits names into two columns.
pub const STUDENT: &[&str] = &["Student", "LastName"];

pub fn read(sheet: Sheet, assignment: Option<&str>) -> Result<Worksheet> {
    let (first, grade) = columns(&sheet, assignment)?;
    let is_points =
        |cells: &&Vec<String>| names::squashed(sheet.cell(cells, STUDENT)) == "pointspossible";
    let points = &sheet.rows.iter().find(is_points).context(
        "it has no row `Points Possible`. Export the gradebook from Canvas again, and keep its \
         first rows.",
    )?[grade];
    let maximum = maximum(points).with_context(|| format!("under `{}`", sheet.header[grade]))?;
    for cells in &sheet.rows {
        let (name, id) = (sheet.cell(cells, STUDENT), sheet.cell(cells, &["ID"]));
        ensure!(
            id.is_empty() || id.parse::<u64>().is_ok(),
            "the `ID` of {name} is `{id}`, and Canvas's are whole numbers, such as 101. Export the \
             gradebook from Canvas again."
        );
    }
    let row = |(line, cells): (usize, &Vec<String>)| {
        let cell = |titles| sheet.cell(cells, titles);
        let (surname, given) =
            (cell(STUDENT).split_once(',')).unwrap_or((cell(STUDENT), cell(&["FirstName"])));
        let name = format!("{} {surname}", given.trim()).trim().to_string();
        let student = Enrolment {
            name,
            number: Some(cell(&["ID"]).parse().ok()?),
            accounts: Enrolment::accounts([cell(&["SIS Login ID"]), cell(&["SIS User ID"])]),
            ..Enrolment::default()
        };
        // Skip the account that Canvas makes for its student view.
        (student.name != "Test Student").then(|| Row {
            line,
            student,
            maximum,
            ..Row::default()
        })
    };
    Ok(Worksheet {
        origin: Origin::Canvas {
            has_decimal_commas: points.contains(',') && !points.contains('.'),
            identity: 0..first,
        },
        grade,
        rows: sheet.rows.iter().enumerate().filter_map(row).collect(),
        groups: HashMap::new(),
        sheet,
    })
}

/// The indices of the first assignment's column and of the chosen one: `assignment`, or else the
/// only one. An assignment's title looks like `Ants (77)`.
fn columns(sheet: &Sheet, assignment: Option<&str>) -> Result<(usize, usize)> {
    let all = sheet
        .header
        .iter()
        .enumerate()
        .filter_map(|(index, title)| {
            let (name, number) = title.trim().strip_suffix(')')?.rsplit_once('(')?;
            number.parse::<u64>().ok()?;
            Some((index, [title.trim(), name, number]))
        });
    let all: Vec<_> = all.collect();
    let is_chosen = |spellings: &[&str; 3]| {
        assignment.is_none_or(|typed| {
            spellings
                .map(names::squashed)
                .contains(&names::squashed(typed))
        })
    };
    let chosen: Vec<_> = all
        .iter()
        .filter(|(_, spellings)| is_chosen(spellings))
        .collect();
    let titles: Vec<_> = all.iter().map(|(_, [title, ..])| *title).collect();
    match chosen[..] {
        [(index, _)] => Ok((all[0].0, *index)),
        _ if all.is_empty() => bail!(
            "it has no column for an assignment, such as `Ants (77)`. Publish the assignment in \
             Canvas, then export the gradebook again."
        ),
        _ => bail!(
            "choose its column with `--assignment`, by name or by number. It has: {}.",
            titles.join(", ")
        ),
    }
}
