//! The gradebook in each form that an instructor or a platform takes.

mod feedback;
mod grades;
mod gradescope;
pub mod html;
mod junit;
mod results;
mod runs;
mod similarity;
mod wording;
mod worksheet;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::disk::write_if_changed;
use xtask::process::{on_every_core, stop_if_interrupted};

pub use grades::Locale;
pub use gradescope::gradescope;
pub use similarity::write_similarity;

use crate::gradebook::{Entry, Gradebook, History, Worksheet};
use crate::grading::{OUTPUTS, Store};
pub use wording::{Reader, printable};

/// The two folders that have a page for each submission.
const PAGES: [(&str, Reader); 2] = [
    ("submissions", Reader::Instructor),
    ("feedback", Reader::Student),
];

/// Writes every export into `out`, and returns the names of those that stand at its top.
pub fn write_all(
    book: &Gradebook,
    worksheet: Option<&Worksheet>,
    history: Option<&History>,
    locale: Locale,
    out: &Path,
) -> Result<Vec<&'static str>> {
    on_every_core(&book.entries, None, |entry| {
        stop_if_interrupted()?;
        for (folder, reader) in PAGES {
            write_if_changed(
                &out.join(folder).join(entry.page()),
                html::submission(book, entry, reader),
            )?;
        }
        Ok(())
    })?;
    let mut pages: BTreeSet<_> = book.entries.iter().map(Entry::page).collect();
    for student in &book.students {
        if let Some(page) = feedback::own_page(book, student) {
            write_if_changed(
                &out.join("feedback").join(&page),
                html::student(book, student),
            )?;
            pages.insert(page);
        }
    }
    remove_stale(pages, out)?;

    let mut written = Vec::new();
    let mut write = |name, bytes: Vec<u8>| {
        debug_assert!(OUTPUTS.contains(&name), "nothing guards {name}");
        written.push(name);
        write_if_changed(&out.join(name), bytes)
    };
    write("index.html", html::index(book).into())?;
    if let Some(worksheet) = worksheet {
        write("worksheet.csv", worksheet::filled(book, worksheet)?)?;
    }
    write("grades.csv", grades::table(book, locale)?)?;
    write("results.json", results::document(book)?)?;
    write("junit.xml", junit::document(book)?.into())?;
    if let Some(history) = history {
        write("changes.csv", runs::changes(history, locale)?)?;
        write("totals-by-run.csv", runs::totals(book, history, locale)?)?;
    }
    if feedback::write_archive(book, worksheet, out, &out.join("feedback.zip"))? {
        written.push("feedback.zip");
    }
    Ok(written)
}

/// Removes the pages that an earlier run wrote, and that are not among the `current` ones.
fn remove_stale(current: BTreeSet<String>, out: &Path) -> Result<()> {
    let list = Store::kept(out, "pages");
    let earlier = fs::read_to_string(&list).unwrap_or_default();
    // The list may come from someone else's folder, so only a page's plain name is believed.
    let is_a_page = |name: &str| {
        let stem = name.strip_suffix(".html");
        stem.is_some_and(|stem| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
    };
    let stale = earlier.lines().filter(|page| !current.contains(*page));
    for page in stale.filter(|page| is_a_page(page)) {
        for (folder, _) in PAGES {
            // One that stays is linked from nowhere.
            let _ = fs::remove_file(out.join(folder).join(page));
        }
    }
    write_if_changed(&list, current.into_iter().collect::<Vec<_>>().join("\n"))
}
