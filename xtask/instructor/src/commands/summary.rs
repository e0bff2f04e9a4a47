//! What the terminal shows at the end of a run.

use std::path::Path;

use xtask::report::{Page, Tone};

use crate::gradebook::{Change, Gradebook, Worksheet};

/// The rest of a longer list is in the report.
const MOST_LISTED: usize = 10;
const MOST_CHARACTERS: usize = 400;

/// `old_download` is the worksheet, if an earlier run had the very same.
pub fn summary(
    book: &Gradebook,
    work: &str,
    old_download: Option<&Worksheet>,
    out: &Path,
    written: &[&str],
) -> Page {
    let mut page = Page::default();
    let graded = book
        .entries
        .iter()
        .filter(|entry| entry.marks.is_some())
        .count();
    let count = book.entries.len();
    page.heading(
        Tone::Good,
        format!(
            "Graded {graded} of {count} submissions to {}, out of {}.",
            book.track, book.rubric.scale
        ),
    );
    page.prose(2, work);
    if let Some(changes) = &book.changes {
        list_changes(&mut page, changes);
    }
    let to_look_at: Vec<_> = book
        .entries
        .iter()
        .filter(|entry| entry.needs_a_look())
        .collect();
    if !to_look_at.is_empty() {
        page.heading(Tone::Careful, format!("To look at: {}", to_look_at.len()));
    }
    for entry in to_look_at.iter().take(MOST_LISTED) {
        let status = if entry.marks.is_none() {
            " (ungraded)"
        } else {
            ""
        };
        page.line(format!(
            "  {}{status}",
            Tone::Strong.paint(one_line(entry.name()))
        ));
        let notes = entry.notes();
        for note in notes.iter().filter(|note| note.needs_a_look).take(2) {
            page.prose(4, &one_line(&note.text));
        }
    }
    if to_look_at.len() > MOST_LISTED {
        page.prose(2, "The report lists the others.");
    }
    for notice in &book.notices {
        page.gap();
        page.prose(0, &one_line(notice));
    }
    if let Some(platform) = old_download.map(Worksheet::platform) {
        page.gap();
        page.prose(0, &format!(
            "An earlier run had this same worksheet. If a grade or a comment was typed in {platform} since, uploading would undo it: download the worksheet again first."
        ));
    }
    page.gap();
    page.action("open", out.join(written[0]).display());
    page.field("beside it", &written[1..].join(", "));
    page
}

fn list_changes(page: &mut Page, changes: &[Change]) {
    if changes.is_empty() {
        return page.prose(2, "No mark has changed since the last run.");
    }
    page.heading(
        Tone::Careful,
        format!("Changed since the last run: {}", changes.len()),
    );
    for Change {
        name,
        login,
        from,
        to,
        why,
    } in changes.iter().take(MOST_LISTED)
    {
        let who = one_line(format!("{name} {login}").trim());
        page.line(format!("  {}: {from} to {to}", Tone::Strong.paint(who)));
        page.prose(4, &one_line(&why.join("; ")));
    }
    if changes.len() > MOST_LISTED {
        page.prose(2, "The report and changes.csv list the others.");
    }
}

/// A student's text may not start a line of its own, nor fill the screen.
fn one_line(text: &str) -> String {
    let line: String = text
        .replace('\n', " ")
        .chars()
        .take(MOST_CHARACTERS)
        .collect();
    if line.len() < text.len() {
        line + "… (the report has it all)"
    } else {
        line
    }
}
