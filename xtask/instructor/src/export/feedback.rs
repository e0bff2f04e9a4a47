//! Which page each student gets as feedback, and the archive that takes those to the platform.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::formats::write_zip;
use crate::gradebook::worksheet::Origin;
use crate::gradebook::{Entry, Gradebook, Student, Worksheet};
use crate::intake::{Platform, SubmissionId};

/// Whether the students of `entry` differ in what the instructor has given them.
pub fn has_personal_marks(book: &Gradebook, entry: &Entry) -> bool {
    let differs =
        |student: &Student| student.marks != entry.marks || student.comment != entry.comment;
    entry.students.len() > 1 && book.students_of(entry).any(differs)
}

/// The file name of a page for this student alone, if their submission's will not do.
pub fn own_page(book: &Gradebook, student: &Student) -> Option<String> {
    let needs_one = match book.entry_of(student) {
        Some(entry) => has_personal_marks(book, entry),
        None => student.marks.is_some() || student.is_absent,
    };
    let key = || format!("{} {}", student.label(), student.number.unwrap_or_default());
    needs_one.then(|| format!("for-{}.html", SubmissionId(key()).slug()))
}

/// The file name of the page that a student gets, if there is anything to tell them.
pub fn page_of(book: &Gradebook, student: &Student) -> Option<String> {
    own_page(book, student).or_else(|| book.entry_of(student).map(Entry::page))
}

/// Writes `archive` from the pages under `out`, and says whether there was anything to put in it.
pub fn write_archive(
    book: &Gradebook,
    worksheet: Option<&Worksheet>,
    out: &Path,
    archive: &Path,
) -> Result<bool> {
    let mut pages = BTreeMap::new();
    let mut has_group_numbers = false;
    for entry in &book.entries {
        let Some(sender) = &entry.submission.sender else {
            continue;
        };
        let (Platform::Moodle { prefix } | Platform::Canvas { prefix, .. }) = &sender.platform;
        let senders: Vec<_> = book
            .students_of(entry)
            .filter(|student| student.is_sender)
            .collect();
        let own = match senders[..] {
            [only] if only.number == sender.number => own_page(book, only),
            _ => None,
        };
        let has_another_number =
            |student: &&Student| student.row.is_some() && student.number != sender.number;
        has_group_numbers |= sender.number.is_some() && senders.iter().any(has_another_number);
        if !prefix.is_empty() {
            pages
                .entry(format!("{prefix}feedback.html"))
                .or_insert(own.unwrap_or(entry.page()));
        }
    }
    // Moodle also takes a file for a student who uploaded nothing. Where the numbers are those of
    // groups, though, a participant's number could send it to another group.
    let is_moodle =
        worksheet.is_some_and(|worksheet| matches!(worksheet.origin, Origin::Moodle { .. }));
    for student in book
        .students
        .iter()
        .filter(|_| is_moodle && !has_group_numbers)
    {
        let has_a_folder = student.is_sender
            && book
                .entry_of(student)
                .is_some_and(|entry| entry.submission.sender.is_some());
        let folder = student
            .row
            .zip(worksheet)
            .and_then(|(row, worksheet)| worksheet.rows[row].folder());
        if let Some((folder, page)) = folder.filter(|_| !has_a_folder).zip(page_of(book, student)) {
            pages.insert(format!("{folder}/feedback.html"), page);
        }
    }
    if pages.is_empty() {
        // One from an earlier run would hold other marks.
        let _ = fs::remove_file(archive);
        return Ok(false);
    }
    let read = |(name, page)| Ok((name, fs::read(out.join("feedback").join::<String>(page))?));
    write_zip(archive, pages.into_iter().map(read))?;
    Ok(true)
}
