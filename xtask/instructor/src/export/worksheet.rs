//! The instructor's Moodle worksheet, filled in. Only grades and comments change.

use anyhow::Result;
use maud::html;

use super::wording;
use crate::gradebook::{Gradebook, Worksheet};

/// Starts our part of a comment, so that a later run replaces it and keeps the rest.
const SIGNATURE: &str = "Menagerie: ";

/// The file. An ungraded or unmatched row is left as it is: Moodle reads text as 0, and an
/// empty comment as an order to erase.
pub fn filled(book: &Gradebook, worksheet: &Worksheet) -> Result<Vec<u8>> {
    let mut sheet = worksheet.sheet.clone();
    // Moodle wants the header on the first line.
    sheet.preamble.clear();
    for (cells, row) in sheet.rows.iter_mut().zip(&worksheet.rows) {
        let entry = row.entry.map(|place| &book.entries[place]);
        let Some((entry, marks)) = entry.and_then(|entry| Some((entry, entry.marks.as_ref()?)))
        else {
            continue;
        };
        // Moodle skips a grade that is above the maximum.
        let grade = marks
            .total()
            .rescaled(book.rubric.scale, row.maximum)
            .min(row.maximum);
        cells[worksheet.grade] = grade.to_string();
        if let Some(column) = worksheet.comment {
            let ours = format!(
                "{SIGNATURE}{}. {}",
                wording::sum(marks, &book.rubric),
                entry.comment
            );
            // Moodle shows a comment as HTML.
            let ours = html! { (wording::printable(&ours.replace('\n', " "))) }.into_string();
            cells[column] = with_ours(&cells[column], ours.trim());
        }
    }
    sheet.to_bytes()
}

fn with_ours(comment: &str, ours: &str) -> String {
    let Some((before, old)) = comment.split_once(SIGNATURE) else {
        return format!("{comment}\n{ours}").trim_start().to_string();
    };
    // Ours has no line break, and no tag.
    let after = old.find(['\n', '<']).map_or("", |end| &old[end..]);
    format!("{before}{ours}{after}")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("", "Menagerie: new")]
    #[case("Well done", "Well done\nMenagerie: new")]
    #[case("<p>A\nMenagerie: old</p><p>B</p>", "<p>A\nMenagerie: new</p><p>B</p>")]
    fn a_persons_comment_is_kept_and_ours_is_replaced(#[case] old: &str, #[case] new: &str) {
        assert_eq!(with_ours(old, "Menagerie: new"), new);
    }
}
