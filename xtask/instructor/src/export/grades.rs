//! `grades.csv`: one row a student, for a spreadsheet.

use anyhow::Result;

use super::wording::{self, Reader};
use crate::formats::{Mark, Sheet, as_text};
use crate::gradebook::{Gradebook, Marks, Student};

/// How the instructor's spreadsheet writes numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Locale {
    /// 14.5, with commas between cells
    #[default]
    En,
    /// 14,5, with semicolons between cells
    Fr,
}

impl Locale {
    /// What stands between two cells.
    pub fn separator(self) -> u8 {
        match self {
            Self::En => b',',
            Self::Fr => b';',
        }
    }

    fn number(self, mark: Option<Mark>) -> String {
        let text = mark.map(|mark| mark.to_string()).unwrap_or_default();
        match self {
            Self::En => text,
            Self::Fr => text.replace('.', ","),
        }
    }
}

/// The file.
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
    let sheet = Sheet {
        separator: locale.separator(),
        preamble: Vec::new(),
        header,
        rows: book
            .students
            .iter()
            .map(|student| row(book, student, locale))
            .collect(),
    };
    sheet.to_bytes()
}

fn row(book: &Gradebook, student: &Student, locale: Locale) -> Vec<String> {
    let entry = &book.entries[student.entry];
    let number =
        |of: &dyn Fn(&Marks) -> Option<Mark>| locale.number(entry.marks.as_ref().and_then(of));
    let mut row = Vec::from(
        [
            &student.name,
            &student.login,
            &entry.submission.id.0,
            entry.status(),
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
        as_text(entry.lateness.as_deref().unwrap_or_default()),
        as_text(&entry.comment),
        as_text(&wording::notes(entry, Reader::Instructor).join(" ")),
    ]);
    let points = |index: usize| entry.steps.get(index).map(|step| step.points.into());
    row.extend((0..book.rubric.steps.len()).map(|index| locale.number(points(index))));
    row
}
