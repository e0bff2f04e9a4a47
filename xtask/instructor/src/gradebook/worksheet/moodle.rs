//! Reads Moodle's grading worksheet, in English or in French.

use anyhow::{Context, Result};

use super::{Origin, Row, Worksheet, accounts, cell, maximum};
use crate::formats::{Sheet, names, time};

pub const IDENTIFIER: &[&str] = &["Identifier", "Identifiant"];
const NAME: &[&str] = &["Full name", "Nom complet"];
const GROUP: &[&str] = &["Group", "Groupe"];
const STATUS: &[&str] = &["Status", "Statut"];
const GRADE: &[&str] = &["Grade", "Note"];
const MAXIMUM: &[&str] = &["Maximum Grade", "Note maximale"];
const IS_OPEN: &[&str] = &["Grade can be changed", "La note peut être modifiée"];
const SENT_AT: &[&str] = &[
    "Last modified (submission)",
    "Dernière modification (travail remis)",
];
const GRADED_AT: &[&str] = &["Last modified (grade)", "Dernière modification (note)"];
const COMMENT: &[&str] = &["Feedback comments", "Feedback par commentaires"];
const ACCOUNTS: [&[&str]; 3] = [
    &["Username", "Nom d'utilisateur"],
    &["Email address", "Adresse de courriel"],
    &["ID number", "Numéro d'identification"],
];

pub fn read(sheet: Sheet) -> Result<Worksheet> {
    let required = |titles: &[&str]| {
        sheet.column(titles).with_context(|| {
            format!(
                "it has no column `{}` or `{}`. Download it from an assignment that is graded in points, with Moodle in English or in French.",
                titles[0], titles[1]
            )
        })
    };
    let grade = required(GRADE)?;
    required(MAXIMUM)?;
    // A row that a teacher added, such as a total, is nobody's.
    let is_a_student = |line: &usize| {
        let cell = |titles| cell(&sheet, &sheet.rows[*line], titles);
        cell(IDENTIFIER).contains(|c: char| c.is_ascii_digit()) || !cell(NAME).is_empty()
    };
    let lines = (0..sheet.rows.len()).filter(is_a_student);
    let rows = lines.map(|line| row(&sheet, line));
    Ok(Worksheet {
        origin: Origin::Moodle {
            comment: sheet.column(COMMENT),
            graded_at: sheet.column(GRADED_AT),
        },
        grade,
        rows: rows.collect::<Result<_>>()?,
        sheet,
    })
}

fn row(sheet: &Sheet, line: usize) -> Result<Row> {
    let cell = |titles| cell(sheet, &sheet.rows[line], titles);
    let label = if cell(NAME).is_empty() {
        cell(IDENTIFIER)
    } else {
        cell(NAME)
    };
    let digits = cell(IDENTIFIER).trim_start_matches(|c: char| !c.is_ascii_digit());
    // As in `Submitted for grading - 2 hours late - Graded`.
    let status = || {
        cell(STATUS)
            .split(" - ")
            .map(|part| part.trim_matches([' ', '-']))
    };
    let says = |part: &str, words: [&str; 2]| {
        names::words(part)
            .iter()
            .any(|word| words.contains(&word.as_str()))
    };
    Ok(Row {
        line,
        maximum: maximum(cell(MAXIMUM)).with_context(|| format!("in the row of {label}"))?,
        graded_at: time::from_moodle(cell(GRADED_AT)),
        label: label.to_string(),
        number: digits.parse().ok(),
        name: cell(NAME).to_string(),
        group: cell(GROUP).to_string(),
        accounts: accounts(ACCOUNTS.map(cell)),
        sent_at: time::from_moodle(cell(SENT_AT)),
        // The only date that a status ever has.
        extended_until: status().find_map(time::from_moodle),
        lateness: status()
            .find(|part| says(part, ["late", "retard"]))
            .map(String::from),
        is_draft: status()
            .take(1)
            .any(|part| says(part, ["draft", "brouillon"])),
        is_locked: says(cell(IS_OPEN), ["no", "non"]),
    })
}
