//! How marks changed from one run of `grade` to the next, as CSV files.

use anyhow::Result;

use crate::formats::{Locale, as_text};
use crate::gradebook::history::{self, Sum, outcome};
use crate::gradebook::{Gradebook, History};

/// `totals-by-run.csv`: a row for each student, and a column for each run.
pub fn totals(book: &Gradebook, locale: Locale) -> Result<Vec<u8>> {
    let history = &book.records.history;
    let header = ["name", "login"]
        .map(String::from)
        .into_iter()
        .chain(titles(history));
    let rows = book.students.iter().map(|student| {
        let submission = book.entry_of(student).map(|entry| &entry.id);
        let sums = history
            .runs
            .iter()
            .map(|run| run.sum_of(&student.id, submission));
        let totals = sums.map(|found| cell(found.map(|(_, sum)| sum), locale));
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
    for (title, pair) in titles(history).skip(1).zip(history.runs.windows(2)) {
        rows.extend(history::changes(&pair[0], &pair[1]).iter().map(|change| {
            vec![
                title.clone(),
                as_text(&change.name),
                as_text(&change.login),
                cell(change.from.as_ref(), locale),
                cell(change.to.as_ref(), locale),
                as_text(&change.why.join("; ")),
            ]
        }));
    }
    locale.table(
        Vec::from(["run", "name", "login", "from", "to", "why"].map(String::from)),
        rows,
    )
}

fn titles(history: &History) -> impl Iterator<Item = String> {
    history
        .runs
        .iter()
        .zip(1..)
        .map(|(run, number)| format!("run {number}, {}", run.date))
}

fn cell(sum: Option<&Sum>, locale: Locale) -> String {
    outcome(sum, |total| locale.number(Some(total)))
}
