//! The exports: the gradebook in each format that an instructor or a platform reads.

pub mod attention;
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
use user_text::Language;
use xtask::disk::write_if_changed;
use xtask::process::{in_parallel, on_every_core, stop_if_interrupted};

pub use gradescope::gradescope;
pub use similarity::{SIMILARITY, write_similarity};

use crate::formats::{Locale, remove_if_there};
use crate::gradebook::{Entry, Gradebook, Mask, Names};
use crate::grading::{OUTPUTS, Store};
pub use wording::{Reader, printable};

/// The two folders that have a page for each submission.
const FEEDBACK: &str = "feedback";
const SUBMISSIONS: &str = "submissions";
const ORALS: &str = "orals.html";
/// The exports that make no sense for a shard.
const OF_A_WHOLE_CLASS: [&str; 3] = ["changes.csv", "totals-by-run.csv", ORALS];
/// The two files that go to the platform.
const WORKSHEET: &str = "worksheet.csv";
const ARCHIVE: &str = "feedback.zip";

/// Gives the contents of one file, or `None` if the class has no such file.
type Export<'a> = &'a (dyn Fn() -> Result<Option<Vec<u8>>> + Sync);

/// Writes every export into `out`, and returns the names of the top-level files. A shard
/// (`is_whole` is false) gets no history and no uploads. If `book` is blind, its entries are left
/// masked.
///
/// The uploads are deleted first and written last, so that an interrupted run leaves no upload that
/// disagrees with the other exports.
pub fn write_all(
    book: &mut Gradebook,
    is_whole: bool,
    locale: Locale,
    out: &Path,
) -> Result<Vec<&'static str>> {
    [WORKSHEET, ARCHIVE]
        .iter()
        .try_for_each(|name| remove_if_there(&out.join(name)))?;
    let mut pages: BTreeSet<_> = book.entries.iter().map(Entry::page).collect();
    write_pages(book, Reader::Student, &out.join(FEEDBACK))?;
    for student in &book.students {
        if let Some(page) = feedback::own_page(book, student) {
            let text = book.language.speak(|| html::student(book, student));
            write_if_changed(&out.join(FEEDBACK).join(&page), text)?;
            pages.insert(page);
        }
    }
    let archive = book.language.speak(|| feedback::Archive::of(book));
    book.notices.extend(archive.notice());
    // Students' pages, written above, are unmasked. All that follows is for the instructor.
    if book.is_blind {
        let names = Names::of(book);
        book.entries = on_every_core(&book.entries, None, |entry| {
            Ok(Mask::new(&names, entry).entry(entry))
        })?;
    }
    write_pages(book, Reader::Instructor, &out.join(SUBMISSIONS))?;
    remove_stale(pages, out)?;

    let book = &*book;
    let tables: [(&'static str, Export); 7] = [
        ("index.html", &|| Ok(Some(html::index(book).into()))),
        ("grades.csv", &|| grades::table(book, locale).map(Some)),
        ("results.json", &|| results::document(book).map(Some)),
        ("junit.xml", &|| Ok(Some(junit::document(book)?.into()))),
        ("changes.csv", &|| {
            runs::changes(&book.records.history, locale).map(Some)
        }),
        ("totals-by-run.csv", &|| {
            runs::totals(book, locale).map(Some)
        }),
        (ORALS, &|| Ok(html::oral::orals(book).map(Vec::from))),
    ];
    let is_wanted = |(name, _): &(&str, Export)| is_whole || !OF_A_WHOLE_CLASS.contains(name);
    let written = in_parallel(
        tables.into_iter().filter(is_wanted),
        |(name, export)| match export()? {
            Some(bytes) => write_if_changed(&out.join(name), bytes).map(|()| Some(name)),
            None => remove_if_there(&out.join(name)).map(|()| None),
        },
    )?;
    let mut written = Vec::from_iter(written.into_iter().flatten());
    if is_whole {
        if let Some(worksheet) = &book.records.worksheet {
            write_if_changed(&out.join(WORKSHEET), worksheet::filled(book, worksheet)?)?;
            written.push(WORKSHEET);
        }
        if archive.write(&out.join(FEEDBACK), &out.join(ARCHIVE))? {
            written.push(ARCHIVE);
        }
    }
    for name in &written {
        debug_assert!(OUTPUTS.contains(name), "nothing guards {name}");
    }
    Ok(written)
}

fn write_pages(book: &Gradebook, reader: Reader, folder: &Path) -> Result<()> {
    let language = match reader {
        Reader::Student => book.language.clone(),
        Reader::Instructor => Language::default(),
    };
    let write = |entry: &Entry| {
        stop_if_interrupted()?;
        let page = language.speak(|| html::submission(book, entry, reader));
        write_if_changed(&folder.join(entry.page()), page)
    };
    on_every_core(&book.entries, None, write).map(drop)
}

/// Removes the pages that an earlier run wrote, and that are not among the `current` ones.
fn remove_stale(current: BTreeSet<String>, out: &Path) -> Result<()> {
    let list = Store::kept(out, "pages");
    let earlier = fs::read_to_string(&list).unwrap_or_default();
    // The list may come from someone else's folder, so accept only plain page names, not paths.
    let is_a_page = |name: &str| {
        let stem = name.strip_suffix(".html");
        stem.is_some_and(|stem| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
    };
    let stale = earlier.lines().filter(|page| !current.contains(*page));
    for page in stale.filter(|page| is_a_page(page)) {
        for folder in [FEEDBACK, SUBMISSIONS] {
            // A page that cannot be removed is harmless: nothing links to it.
            let _ = fs::remove_file(out.join(folder).join(page));
        }
    }
    write_if_changed(&list, current.into_iter().collect::<Vec<_>>().join("\n"))
}
