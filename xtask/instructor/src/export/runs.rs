//! The history of a folder of results, for a spreadsheet.

use anyhow::Result;

use super::Locale;
use crate::formats::as_text;
use crate::gradebook::{Gradebook, History, Outcome};

/// `totals-by-run.csv`: a row for each student, and a column for each run.
pub fn totals(book: &Gradebook, history: &History, locale: Locale) -> Result<Vec<u8>> {
    let header = ["name", "login"]
        .map(String::from)
        .into_iter()
        .chain(history.titles());
    let runs = history.outcomes();
    let rows = book.students.iter().enumerate().map(|(place, student)| {
        let totals = runs.iter().map(|run| cell(&run[place], locale));
        [as_text(&student.name), as_text(&student.login)]
            .into_iter()
            .chain(totals)
            .collect()
    });
    locale.table(header.collect(), rows.collect())
}

/// `changes.csv`: a row for each time that a student's mark changed.
pub fn changes(history: &History, locale: Locale) -> Result<Vec<u8>> {
    let mut rows = Vec::new();
    for (title, changes) in history.titles().skip(1).zip(history.changes()) {
        rows.extend(changes.iter().map(|change| {
            vec![
                title.clone(),
                as_text(&change.name),
                as_text(&change.login),
                cell(&change.from, locale),
                cell(&change.to, locale),
                as_text(&change.why.join("; ")),
            ]
        }));
    }
    locale.table(
        Vec::from(["run", "name", "login", "from", "to", "why"].map(String::from)),
        rows,
    )
}

fn cell(outcome: &Outcome, locale: Locale) -> String {
    match outcome {
        Outcome::Total(total) => locale.number(Some(*total)),
        Outcome::None(word) => as_text(word),
    }
}
