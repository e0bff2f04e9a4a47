//! `index.html`: the whole class at a glance.

use maud::{Markup, html};

use super::{class_table, copies, counted, folded, link, page, prose, steps};
use crate::export::wording::printable;
use crate::formats::Mark;
use crate::gradebook::{Change, Entry, Gradebook, Student};

const BARS: usize = 10;
const LONGEST_NOTICE: usize = 300;
const SCRIPT: &str = include_str!("class_table.js");

/// The page.
pub fn index(book: &Gradebook) -> String {
    let mut totals: Vec<_> = book.students.iter().filter_map(Student::total).collect();
    totals.sort();
    let to_look_at: Vec<_> = book
        .entries
        .iter()
        .filter(|entry| entry.needs_a_look())
        .collect();
    let title = format!("Class report: {}", book.track);
    let body = html! {
        h1 { (title) }
        nav {
            a href="#look" { "To look at" }
            @if book.copies.is_some() { a href="#copies" { "Copies" } }
            a href="#steps" { "Steps" }
            a href="#class" { "The class" }
        }
        (figures(book, &totals, to_look_at.len()))
        @if !book.notices.is_empty() {
            ul.notes { @for text in &book.notices { li { (notice(text)) } } }
        }
        @if let Some(changes) = &book.changes {
            h2 { "Changed since the last run" }
            (folded(changes.len(), "students", changed(changes)))
        }
        h2 { "Students by total" }
        (distribution(&totals, book.rubric.scale))
        h2 #look { "Submissions that need a look" }
        @if to_look_at.is_empty() { p { "None." } }
        (folded(to_look_at.len(), "submissions", html! {
            table.stacks { @for entry in &to_look_at { tr {
                th scope="row" { (link(entry, entry.name(), "")) }
                td.number { (total(entry)) }
                td { @for note in entry.notes().iter().filter(|note| note.needs_a_look) { p { (prose(&note.text)) } } }
            } } }
        }))
        (copies::overview(book))
        h2 #steps { "Steps, by the points lost in them" }
        (steps::ranking(book))
        h2 { "Tests most often failed" }
        (steps::most_failed(book))
        h2 #class { "The class" }
        (class_table::table(book))
        footer { "Judged with " (book.fingerprint.compiler) ". Totals include the bonus." }
    };
    // A browser reads a line's end as `\n` before it checks the script's hash.
    page(&title, body, Some(&SCRIPT.replace('\r', "")))
}

/// `totals` are those of the students, in order.
fn figures(book: &Gradebook, totals: &[Mark], to_look_at: usize) -> Markup {
    let mean = |marks: &[Mark]| {
        let sum: Mark = marks.iter().copied().sum();
        let mean = sum.rescaled(Mark::whole(marks.len() as i64), Mark::whole(1));
        if marks.is_empty() {
            "–".into()
        } else {
            format!("{mean} / {}", book.rubric.scale)
        }
    };
    let middle = totals
        .get(totals.len().saturating_sub(1) / 2..=totals.len() / 2)
        .unwrap_or_default();
    let ungraded = book.entries.iter().filter(|entry| entry.marks.is_none());
    let of_marked = |figure| format!("{figure} of {}", counted(totals.len(), "student"));
    let figures = [
        ("students".into(), book.students.len().to_string()),
        (of_marked("mean"), mean(totals)),
        (of_marked("median"), mean(middle)),
        ("submissions".into(), book.entries.len().to_string()),
        ("of them ungraded".into(), ungraded.count().to_string()),
        ("of them to look at".into(), to_look_at.to_string()),
    ];
    html! { dl.figures { @for (name, value) in figures { div { dt { (name) } dd { (value) } } } } }
}

/// A notice may name half the class.
fn notice(text: &str) -> Markup {
    html! { @match text.char_indices().nth(LONGEST_NOTICE) {
        Some((end, _)) => details { summary { (printable(&text[..end])) "…" } (prose(text)) },
        None => (prose(text)),
    } }
}

fn total(entry: &Entry) -> String {
    entry
        .marks
        .as_ref()
        .map_or("ungraded".into(), |marks| marks.total().to_string())
}

fn changed(changes: &[Change]) -> Markup {
    html! {
        @if changes.is_empty() { p { "No mark has changed. The earlier changes are in changes.csv." } } @else {
            table.stacks {
                thead { tr { th { "Student" } th.number { "From" } th.number { "To" } th { "Why" } } }
                @for change in changes { tr {
                    th scope="row" { (printable(&change.name)) " " small { (printable(&change.login)) } }
                    td.number { (change.from) } td.number { (change.to) }
                    td { @for reason in &change.why { p { (printable(reason)) } } }
                } }
            }
        }
    }
}

fn distribution(totals: &[Mark], scale: Mark) -> Markup {
    let start = |bar: usize| Mark::whole(bar as i64).rescaled(Mark::whole(BARS as i64), scale);
    let mut counts = [0; BARS];
    for &total in totals {
        counts[(0..BARS).rfind(|&bar| start(bar) <= total).unwrap_or(0)] += 1;
    }
    let highest = counts.into_iter().max().unwrap_or(0).max(1);
    html! {
        ol.bars { @for (bar, count) in counts.into_iter().enumerate() { li {
            span { @if count > 0 { (count) } }
            div style={ "height:" (120 * count / highest) "px" } {}
            small { (start(bar)) @if bar + 1 < BARS { span.wide { " to <" (start(bar + 1)) } } @else { "+" } }
        } } }
    }
}
