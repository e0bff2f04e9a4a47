//! `grades.csv`: one row per student, for a spreadsheet.

use anyhow::Result;
use xtask::course::Points;

use super::attention::notes_on_student;
use crate::formats::{Locale, as_text};
use crate::gradebook::{Flag, Gradebook, Marks, Student};

/// The contents of `grades.csv`.
pub fn table(book: &Gradebook, locale: Locale) -> Result<Vec<u8>> {
    let first = [
        "name",
        "login",
        "submission",
        "status",
        "mark",
        "bonus",
        "total",
        "tests",
    ];
    let mut header = Vec::from(first.map(String::from));
    header.extend(book.rubric.manual.keys().map(|name| as_text(name)));
    header.extend(["penalty", "correction", "late", "comment", "notes"].map(String::from));
    header.extend(book.rubric.steps.iter().map(|step| step.id.to_string()));
    let mut rows: Vec<_> = book
        .students
        .iter()
        .map(|student| row(book, student, locale))
        .collect();
    // Optional columns go last, so that the others are in the same position for any class.
    if book
        .entries
        .iter()
        .any(|entry| entry.submission.commit.is_some())
    {
        header.extend(["commit", "committed"].map(String::from));
        for (row, student) in rows.iter_mut().zip(&book.students) {
            let commit = book
                .entry_of(student)
                .and_then(|entry| entry.submission.commit.as_ref());
            row.extend(
                commit
                    .map(|commit| [as_text(&commit.id), commit.date.to_rfc3339()])
                    .unwrap_or_default(),
            );
        }
    }
    if book.entries.iter().any(|entry| entry.edition.is_some()) {
        header.push("edition".into());
        for (row, student) in rows.iter_mut().zip(&book.students) {
            row.push(
                book.entry_of(student)
                    .and_then(|entry| entry.edition.clone())
                    .unwrap_or_default(),
            );
        }
    }
    if book.students.iter().any(|student| book.is_held(student)) {
        header.push("held".into());
        for (row, student) in rows.iter_mut().zip(&book.students) {
            row.push(as_text(
                &Vec::from_iter(book.holds_on(student).map(Flag::text)).join(" "),
            ));
        }
    }
    locale.table(header, rows)
}

fn row(book: &Gradebook, student: &Student, locale: Locale) -> Vec<String> {
    let entry = book.entry_of(student);
    let number =
        |of: &dyn Fn(&Marks) -> Option<Points>| locale.number(student.marks.as_ref().and_then(of));
    let mut row = Vec::from(
        [
            student.name.as_str(),
            &student.login,
            entry.map_or("", |entry| &entry.submission.id.0),
            &student.standing().to_string(),
        ]
        .map(as_text),
    );
    row.extend([
        number(&|marks| Some(marks.mark)),
        number(&|marks| Some(marks.bonus)),
        number(&|marks| Some(marks.total())),
        number(&|marks| Some(marks.tests)),
    ]);
    row.extend(
        book.rubric
            .manual
            .keys()
            .map(|name| number(&|marks| marks.manual[name])),
    );
    row.extend([
        number(&|marks| Some(marks.penalty)),
        number(&|marks| Some(marks.correction)),
        as_text(
            student
                .lateness
                .as_ref()
                .map_or("", |lateness| &lateness.words),
        ),
        as_text(&book.comment_for(student)),
        as_text(&notes_on_student(book, student).join(" ")),
    ]);
    let points = |index: usize| entry?.scores.get(index).map(|score| score.points());
    row.extend((0..book.rubric.steps.len()).map(|index| locale.number(points(index))));
    row
}
