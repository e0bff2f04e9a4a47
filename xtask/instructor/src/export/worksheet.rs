//! The grading worksheet from Moodle or Canvas, filled in for upload. The platform changes only the
//! rows that get a grade.

use anyhow::Result;
use chrono::{Days, NaiveDate, Utc};

use super::wording::{self, printable};
use crate::gradebook::worksheet::{Origin, comment};
use crate::gradebook::{Gradebook, Worksheet};

/// The contents of `worksheet.csv`. A row with no mark keeps its grade and its comment, because
/// Moodle reads text as 0, and erases a comment that is uploaded empty.
pub fn filled(book: &Gradebook, worksheet: &Worksheet) -> Result<Vec<u8>> {
    let mut sheet = worksheet.sheet.clone();
    // Both platforms want the header on the first line.
    sheet.preamble.clear();
    let date = upload_date(worksheet, Utc::now().date_naive());
    for student in &book.students {
        let Some(row) = book.row_of(student) else {
            continue;
        };
        let cells = &mut sheet.rows[row.line];
        let marks = student.marks.as_ref().filter(|_| student.is_uploaded);
        if let Some(marks) = marks {
            let grade = worksheet
                .grade_for(row, marks.total(), book.rubric.scale)
                .to_string();
            let has_commas = matches!(
                worksheet.origin,
                Origin::Canvas {
                    has_decimal_commas: true,
                    ..
                }
            );
            cells[worksheet.grade] = if has_commas {
                grade.replace('.', ",")
            } else {
                grade
            };
        }
        let Origin::Moodle {
            comment,
            graded_at,
            online_text,
        } = worksheet.origin
        else {
            continue;
        };
        if let Some((column, marks)) = comment.zip(marks) {
            let sum = printable(&book.language.speak(|| wording::sum(marks, &book.rubric)));
            let earlier = book.records.memory.exported(&student.id).comments.iter();
            let earlier = Vec::from_iter(earlier.map(|text| printable(text)));
            cells[column] = comment::with_ours(
                &cells[column],
                &sum,
                &printable(&book.comment_for(student)),
                &earlier,
            );
        }
        // Moodle's export strips a comment's links and paragraphs. Unless the row has no date,
        // Moodle would save the stripped comment and notify the student.
        if let Some(column) = graded_at {
            cells[column] = if marks.is_some() {
                date.clone()
            } else {
                "-".into()
            };
        }
        if let Some(column) = online_text {
            cells[column].clear();
        }
    }
    match &worksheet.origin {
        // PHP takes `\"` for an escape, and Moodle then refuses the whole file.
        Origin::Moodle { .. } => {
            for cell in sheet
                .rows
                .iter_mut()
                .flatten()
                .filter(|cell| cell.contains('\\'))
            {
                *cell = cell.replace("\\\"", "\\ \"") + if cell.ends_with('\\') { " " } else { "" };
            }
        }
        // Keep only our column, or Canvas would reset other assignments to their exported grades.
        Origin::Canvas { identity, .. } => {
            for row in sheet.rows.iter_mut().chain([&mut sheet.header]) {
                *row = identity
                    .clone()
                    .chain([worksheet.grade])
                    .map(|column| row[column].clone())
                    .collect();
            }
        }
    }
    sheet.to_bytes()
}

/// The date for a filled row: the end of tomorrow, in a format that Moodle parses in any language.
/// Moodle skips a row whose grade it has modified since the row's date, and even uploading the
/// feedback zip counts as modifying it.
fn upload_date(worksheet: &Worksheet, today: NaiveDate) -> String {
    let dates = worksheet.rows.iter().filter_map(|row| row.graded_at);
    let latest = dates.map(|time| time.date()).fold(today, NaiveDate::max);
    format!("{}T23:59:00+00:00", latest + Days::new(1))
}
