//! Chooses each student's feedback page, and builds `feedback.zip` for Moodle or Canvas.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use user_text::tr;

use super::wording::{self, Reader, printable};
use crate::formats::{write_zip, zip_bytes};
use crate::gradebook::worksheet::Origin;
use crate::gradebook::{Entry, Gradebook, Student, listed};
use crate::intake::{Platform, SubmissionId};

/// The contents of `feedback.zip`, by path within the zip.
#[derive(Debug, Default)]
pub struct Archive {
    files: BTreeMap<String, File>,
    /// Canvas submissions that get no file, because no feedback would open under their file type.
    left_out: Vec<String>,
}

/// One student's feedback. Canvas shows it under the name of the file that the student sent, so it
/// must be of that file's type.
#[derive(Debug)]
enum File {
    Page(String),
    ZippedPage(String),
    Text(String),
}

/// Whether any student of `entry` has marks or a comment that differ from the submission's.
pub fn has_personal_marks(book: &Gradebook, entry: &Entry) -> bool {
    let differs =
        |student: &Student| student.marks != entry.marks || student.comment != entry.comment;
    book.students_of(entry).any(differs)
}

/// The file name of the student's personal page, if the submission's shared page will not do.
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

impl Archive {
    /// Collects the feedback of the students whose marks are uploaded.
    pub fn of(book: &Gradebook) -> Self {
        let mut archive = Self::default();
        let mut has_a_folder = vec![false; book.students.len()];
        let mut has_group_numbers = false;
        for entry in &book.entries {
            let Some(sender) = &entry.submission.sender else {
                continue;
            };
            let places = if entry.senders.is_empty() {
                &entry.students
            } else {
                &entry.senders
            };
            let readers = Vec::from_iter(places.iter().map(|&place| &book.students[place]));
            entry
                .senders
                .iter()
                .for_each(|&place| has_a_folder[place] = true);
            has_group_numbers |= sender.number.is_some()
                && readers
                    .iter()
                    .any(|student| student.row.is_some() && student.number != sender.number);
            let (page, student) = match readers[..] {
                _ if readers.is_empty() || !readers.iter().all(|student| student.is_uploaded) => {
                    continue;
                }
                [only] if entry.senders.len() == 1 || entry.students.len() == 1 => {
                    (page_of(book, only), Some(only))
                }
                _ => (Some(entry.page()), None),
            };
            let Some(page) = page else { continue };
            let (name, file) = match &sender.platform {
                Platform::Moodle { prefix } => (format!("{prefix}feedback.html"), File::Page(page)),
                Platform::Canvas { prefix, file, .. } => {
                    match file.to_lowercase().rsplit('.').next() {
                        Some("zip") => (format!("{prefix}feedback.zip"), File::ZippedPage(page)),
                        Some("rs" | "txt" | "md") => (
                            format!("{prefix}feedback.txt"),
                            File::Text(text(book, entry, student)),
                        ),
                        _ => {
                            archive.left_out.push(entry.name().into());
                            continue;
                        }
                    }
                }
            };
            archive.files.insert(name, file);
        }
        // Moodle also accepts a file for a student who uploaded nothing. But if submissions are
        // numbered by group, a participant's number could send the file to the wrong group.
        let is_moodle = book
            .records
            .worksheet
            .iter()
            .any(|worksheet| matches!(worksheet.origin, Origin::Moodle { .. }));
        for (student, has_a_folder) in book.students.iter().zip(has_a_folder) {
            let is_wanted = is_moodle && !has_group_numbers && !has_a_folder && student.is_uploaded;
            let folder = book
                .row_of(student)
                .filter(|_| is_wanted)
                .and_then(|row| row.folder());
            if let Some((folder, page)) = folder.zip(page_of(book, student)) {
                archive
                    .files
                    .insert(format!("{folder}/feedback.html"), File::Page(page));
            }
        }
        archive
    }

    /// A notice for the instructor that lists the submissions left out of the archive.
    pub fn notice(&self) -> Option<String> {
        (!self.left_out.is_empty()).then(|| {
            format!(
                "Canvas shows feedback under the name of the file that was sent, which must be a zip or a text. These have theirs only in the folder `feedback`: {}.",
                listed(&self.left_out)
            )
        })
    }

    /// Writes the zip to `path` from the pages in `folder`. With no files, writes nothing and
    /// returns `false`.
    pub fn write(self, folder: &Path, path: &Path) -> Result<bool> {
        if self.files.is_empty() {
            return Ok(false);
        }
        let read = |(name, file)| {
            let bytes = match file {
                File::Page(page) => fs::read(folder.join(page))?,
                File::ZippedPage(page) => zip_bytes("feedback.html", fs::read(folder.join(page))?)?,
                File::Text(text) => text.into_bytes(),
            };
            Ok((name, bytes))
        };
        write_zip(path, self.files.into_iter().map(read)).map(|()| true)
    }
}

/// The feedback as plain text. The mark is included only if there is a single `student`.
fn text(book: &Gradebook, entry: &Entry, student: Option<&Student>) -> String {
    let mut parts = Vec::new();
    if let Some(student) = student {
        parts.extend(
            student
                .marks
                .iter()
                .map(|marks| tr!("Mark: {sum}", sum = wording::sum(marks, &book.rubric))),
        );
        parts.push(book.comment_for(student));
    }
    let entry = student
        .and_then(|student| book.entry_of(student))
        .unwrap_or(entry);
    parts.extend(wording::notes_for_students(entry));
    for (_, step, score) in entry.counted_steps() {
        for (question, score) in step.questions.iter().zip(&score.questions) {
            parts.push(format!(
                "{}/{}: {} / {}",
                step.step, question.name, score.points, score.max_points
            ));
            parts.extend(wording::failures(step, question, Reader::Student));
        }
    }
    parts.retain(|part| !part.is_empty());
    printable(&parts.join("\n\n")) + "\n"
}
