//! The summary that `grade` and `merge` print when they finish.

use std::path::Path;

use anyhow::Result;
use xtask::report::{Page, Tone, show};

use crate::export::attention::{self, Case};
use crate::gradebook::history::outcome;
use crate::gradebook::{Adjustments, Change, Gradebook};
use crate::results::Folder;

/// The longest list to print. The rest is in the report.
const MOST_LISTED: usize = 10;
const MOST_CHARACTERS: usize = 400;

/// Prints the summary. `work` describes what the run did, and `written` lists the files in `out`.
pub fn show_summary(
    book: &Gradebook,
    folder: &Folder,
    work: &str,
    out: &Path,
    written: &[&str],
    review: &str,
) -> Result<()> {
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
    let is_whole = written.contains(&Adjustments::FILE);
    if !folder.as_before.is_empty() {
        page.prose(2, &format!("As before: {}.", folder.as_before.join(", ")));
    }
    if is_whole {
        let marked = book
            .students
            .iter()
            .filter(|student| student.marks.is_some());
        let held = book
            .students
            .iter()
            .filter(|student| book.is_held(student))
            .count();
        let last = marked.filter(|student| !book.is_held(student)).count();
        page.prose(2, &format!("Final marks: {last}. Held: {held}."));
        if let Some(changes) = &book.changes {
            list_changes(&mut page, changes);
        }
        let (held, to_look_at) = (attention::held(book), attention::to_look_at(book));
        list_cases(&mut page, "Held, and in no upload", &held);
        list_cases(&mut page, "To look at", &to_look_at);
        if !held.is_empty() || !to_look_at.is_empty() {
            page.gap();
            page.prose(0, "To accept a flag as it is, settle it in `cargo xtask review`, or put its code under `settled` in adjustments.csv.");
        }
    }
    for notice in book.notices.iter().filter(|_| is_whole) {
        page.gap();
        page.prose(0, &one_line(notice));
    }
    if let Some(worksheet) = book
        .records
        .worksheet
        .as_ref()
        .filter(|_| folder.has_old_worksheet)
    {
        let platform = worksheet.platform();
        page.gap();
        page.prose(0, &format!(
            "An earlier run had this same worksheet. If a grade or a comment was typed in {platform} since, uploading would undo it: download the worksheet again first."
        ));
    }
    page.gap();
    page.action("open", out.join(written[0]).display());
    page.field("beside it", &written[1..].join(", "));
    if is_whole {
        page.action("to mark", review);
    }
    Ok(show(page)?)
}

fn list_cases(page: &mut Page, title: &str, cases: &[Case]) {
    if !cases.is_empty() {
        page.heading(Tone::Careful, format!("{title}: {}", cases.len()));
    }
    for case in cases.iter().take(MOST_LISTED) {
        let status = if case.entry.is_some_and(|entry| entry.marks.is_none()) {
            " (ungraded)"
        } else {
            ""
        };
        page.line(format!(
            "  {}{status}",
            Tone::Strong.paint(one_line(&case.name))
        ));
        for flag in case.flags.iter().take(2) {
            page.prose(4, &format!("{} [{}]", one_line(&flag.text()), flag.code));
        }
    }
    if cases.len() > MOST_LISTED {
        page.prose(2, "The report lists the others.");
    }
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
        let [from, to] = [from, to].map(|sum| outcome(sum.as_ref(), |total| total.to_string()));
        page.line(format!("  {}: {from} to {to}", Tone::Strong.paint(who)));
        page.prose(4, &one_line(&why.join("; ")));
    }
    if changes.len() > MOST_LISTED {
        page.prose(2, "The report and changes.csv list the others.");
    }
}

/// Flattens and truncates `text`, so that a student's text cannot fake a line or fill the screen.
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

pub fn review_command(out: &Path) -> String {
    format!("cargo xtask review {}", quoted(out))
}

/// `path` as one word of a command.
pub fn quoted(path: &Path) -> String {
    match path.display().to_string() {
        text if text.contains(' ') => format!("\"{text}\""),
        text => text,
    }
}
