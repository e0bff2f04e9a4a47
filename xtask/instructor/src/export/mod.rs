//! The gradebook in each form that an instructor or a platform takes.

mod feedback_zip;
mod grades;
mod gradescope;
mod html;
mod junit;
mod results;
mod similarity;
mod wording;
mod worksheet;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::process::{on_every_core, stop_if_interrupted};

pub use grades::Locale;
pub use gradescope::gradescope;
pub use similarity::write_similarity;

use crate::formats::{names, write_if_changed};
use crate::gradebook::{Gradebook, Worksheet};
use wording::Reader;

/// Writes every export into `out`, and returns the names of those that stand at its top.
pub fn write_all(
    book: &Gradebook,
    worksheet: Option<&Worksheet>,
    locale: Locale,
    out: &Path,
) -> Result<Vec<&'static str>> {
    on_every_core(&book.entries, None, |entry| {
        stop_if_interrupted()?;
        for (folder, reader) in [
            ("submissions", Reader::Instructor),
            ("feedback", Reader::Student),
        ] {
            write_if_changed(
                &out.join(folder).join(entry.page()),
                html::submission(book, entry, reader),
            )?;
        }
        Ok(())
    })?;
    remove_stale(book, out);

    let mut written = Vec::new();
    let mut write = |name, bytes: Vec<u8>| {
        written.push(name);
        write_if_changed(&out.join(name), bytes)
    };
    write("index.html", html::index(book).into())?;
    if let Some(worksheet) = worksheet {
        write("worksheet.csv", worksheet::filled(book, worksheet)?)?;
    }
    write("grades.csv", grades::table(book, locale)?)?;
    write("results.json", results::document(book)?)?;
    write("junit.xml", junit::document(book).into())?;
    if feedback_zip::write(book, out, &out.join("feedback.zip"))? {
        written.push("feedback.zip");
    }
    Ok(written)
}

/// Removes the pages and reports of submissions that have left the class. Other files stay.
fn remove_stale(book: &Gradebook, out: &Path) {
    let pages = book.entries.iter().flat_map(|entry| {
        ["submissions", "feedback"].map(|folder| format!("{folder}/{}", entry.page()))
    });
    let current: HashSet<String> = pages
        .chain(book.entries.iter().filter_map(|entry| entry.report.clone()))
        .collect();
    for folder in ["submissions", "feedback", "reports"] {
        for file in fs::read_dir(out.join(folder))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = file.file_name().to_string_lossy().into_owned();
            if names::is_slug(&name) && !current.contains(&format!("{folder}/{name}")) {
                // One that stays is linked from nowhere.
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
