//! Reads Moodle's grading worksheet, in English or in French.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::{Enrolment, Origin, Row, Worksheet, maximum};
use crate::formats::{Sheet, names, time};
use crate::intake::is_default_group;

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
const DUE: &[&str] = &["Due date", "Date de remise", "Date d'échéance"];
const ONLINE_TEXT: &[&str] = &["Online text", "Texte en ligne"];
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
                "it has no column `{}` or `{}`. Download it from an assignment that is graded in \
                 points, with Moodle in English or in French.",
                titles[0], titles[1]
            )
        })
    };
    let grade = required(GRADE)?;
    required(MAXIMUM)?;
    // Skip a row that a teacher added, such as a total.
    let is_a_student = |line: &usize| {
        let cell = |titles| sheet.cell(&sheet.rows[*line], titles);
        cell(IDENTIFIER).contains(|c: char| c.is_ascii_digit()) || !cell(NAME).is_empty()
    };
    let lines = (0..sheet.rows.len()).filter(is_a_student);
    let rows: Vec<Row> = lines.map(|line| row(&sheet, line)).collect::<Result<_>>()?;
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for (index, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| !row.group.is_empty())
    {
        let mut keys = vec![
            group_key(&row.group),
            group_key(&as_in_a_download(&row.group)),
        ];
        keys.dedup();
        keys.into_iter()
            .for_each(|key| groups.entry(key).or_default().push(index));
    }
    Ok(Worksheet {
        origin: Origin::Moodle {
            comment: sheet.column(COMMENT),
            graded_at: sheet.column(GRADED_AT),
            online_text: sheet.column(ONLINE_TEXT),
        },
        grade,
        rows,
        groups,
        sheet,
    })
}

fn row(sheet: &Sheet, line: usize) -> Result<Row> {
    let cell = |titles| sheet.cell(&sheet.rows[line], titles);
    let label = if cell(NAME).is_empty() {
        cell(IDENTIFIER)
    } else {
        cell(NAME)
    };
    let digits = cell(IDENTIFIER).trim_start_matches(|c: char| !c.is_ascii_digit());
    // A status looks like `Submitted for grading - 2 hours late - Graded`.
    let status = || {
        cell(STATUS)
            .split(" - ")
            .map(|part| part.trim_matches([' ', '-']))
    };
    let says = |part: &str, words: &[&str]| {
        names::words(part)
            .iter()
            .any(|word| words.contains(&word.as_str()))
    };
    let (state, sent_at) = (
        status().next().unwrap_or_default(),
        time::from_moodle(cell(SENT_AT)),
    );
    let has_work = match state {
        _ if says(state, &["no", "pas", "aucun", "aucune"]) => Some(false),
        _ if sent_at.is_some() || says(state, &["submitted", "remis"]) => Some(true),
        _ => None,
    };
    Ok(Row {
        line,
        student: Enrolment {
            name: cell(NAME).to_string(),
            number: digits.parse().ok(),
            accounts: Enrolment::accounts(ACCOUNTS.map(cell)),
            ..Enrolment::default()
        },
        maximum: maximum(cell(MAXIMUM)).with_context(|| format!("in the row of {label}"))?,
        decimals: cell(MAXIMUM)
            .rsplit_once(['.', ','])
            .map_or(0, |(_, digits)| digits.len()),
        graded_at: time::from_moodle(cell(GRADED_AT)),
        group: Some(cell(GROUP))
            .filter(|group| !is_default_group(group))
            .unwrap_or_default()
            .to_string(),
        has_work,
        sent_at,
        due: time::from_moodle(cell(DUE)),
        // The end of an extension is the only date that a status ever has.
        extended_until: status().find_map(time::from_moodle),
        has_status: !state.is_empty(),
        lateness: status()
            .find(|part| has_work != Some(false) && says(part, &["late", "retard"]))
            .map(String::from),
        is_draft: says(state, &["draft", "brouillon"]),
        is_locked: says(cell(IS_OPEN), &["no", "non"]),
    })
}

/// A group's name as Moodle writes it in a download: escaped for HTML, and then without the
/// characters that a file name cannot hold.
pub fn as_in_a_download(group: &str) -> String {
    let escapes = [
        ('&', "amp;"),
        ('<', "lt;"),
        ('>', "gt;"),
        ('"', "quot;"),
        ('_', " "),
    ];
    let name = escapes
        .iter()
        .fold(group.to_string(), |name, (sign, escape)| {
            name.replace(*sign, escape)
        });
    name.replace(['\'', '/', '\\', ':', '|', '`'], "")
}

/// A group's name without its punctuation, which a system may drop. Adjacent numbers stay apart, so
/// `TD1-12` differs from `TD11-2`.
pub fn group_key(name: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    names::words(name)
        .into_iter()
        .fold(String::new(), |key, word| {
            let gap = if key.ends_with(is_digit) && word.starts_with(is_digit) {
                " "
            } else {
                ""
            };
            key + gap + &word
        })
}
