//! The instructor's worksheet, filled in. Only the rows that get a grade change.

use anyhow::Result;
use chrono::{Days, NaiveDate, Utc};

use super::wording::{self, printable};
use crate::gradebook::worksheet::{Origin, comment};
use crate::gradebook::{Gradebook, Worksheet};

/// The file. A row with no mark is left as it is: Moodle reads text as 0, and an empty comment as
/// an order to erase.
pub fn filled(book: &Gradebook, worksheet: &Worksheet) -> Result<Vec<u8>> {
    let mut sheet = worksheet.sheet.clone();
    // Both platforms want the header on the first line.
    sheet.preamble.clear();
    let date = upload_date(worksheet, Utc::now().date_naive());
    for student in &book.students {
        let Some(row) = student.row else { continue };
        let cells = &mut sheet.rows[worksheet.rows[row].line];
        match (worksheet.origin, student.grade.zip(student.marks.as_ref())) {
            (Origin::Canvas { has_decimal_commas }, Some((grade, _))) => {
                let point = if has_decimal_commas { "," } else { "." };
                cells[worksheet.grade] = grade.to_string().replace('.', point);
            }
            (Origin::Moodle { comment, graded_at }, Some((grade, marks))) => {
                cells[worksheet.grade] = grade.to_string();
                if let Some(column) = comment {
                    let sum = printable(&wording::sum(marks, &book.rubric));
                    let earlier: Vec<_> = student
                        .earlier_comments
                        .iter()
                        .map(|text| printable(text))
                        .collect();
                    cells[column] = comment::with_ours(
                        &cells[column],
                        &sum,
                        &printable(&book.comment_for(student)),
                        &earlier,
                    );
                }
                if let Some(column) = graded_at {
                    cells[column].clone_from(&date);
                }
            }
            // Moodle would read this comment back as HTML, and lose a `<T>`. With no date, it skips the row.
            (
                Origin::Moodle {
                    comment: Some(comment),
                    graded_at: Some(column),
                },
                None,
            ) if cells[comment].contains('<') => {
                cells[column] = "-".into();
            }
            (_, None) => {}
        }
    }
    if let Origin::Moodle { .. } = worksheet.origin {
        // PHP takes `\"` for an escape, and Moodle then refuses the whole file.
        for cell in sheet
            .rows
            .iter_mut()
            .flatten()
            .filter(|cell| cell.ends_with('\\'))
        {
            cell.push(' ');
        }
    }
    sheet.to_bytes()
}

/// Moodle skips a row whose grade it has touched after the row's date, and even the feedback zip
/// touches it. So a filled row is dated from the end of tomorrow, in a form that every language reads.
fn upload_date(worksheet: &Worksheet, today: NaiveDate) -> String {
    let dates = worksheet.rows.iter().filter_map(|row| row.graded_at);
    let latest = dates.map(|time| time.date()).fold(today, NaiveDate::max);
    format!("{}T23:59:00+00:00", latest + Days::new(1))
}
