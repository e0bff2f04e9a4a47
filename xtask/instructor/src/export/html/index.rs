//! `index.html`: the whole class at a glance.

use std::collections::HashMap;

use maud::{Markup, html};
use xtask::report::{TestRecord, TestStatus, short_name};

use super::{appearance, page};
use crate::export::wording::printable;
use crate::formats::Mark;
use crate::gradebook::{Entry, Gradebook, Marks};

const BARS: usize = 10;
const MOST_FAILED: usize = 10;

/// The page.
pub fn index(book: &Gradebook) -> String {
    let totals = book
        .entries
        .iter()
        .filter_map(|entry| entry.marks.as_ref().map(Marks::total));
    let mut totals: Vec<_> = totals.collect();
    totals.sort();
    let to_look_at: Vec<_> = book
        .entries
        .iter()
        .filter(|entry| entry.needs_a_look())
        .collect();
    let title = format!("Class report: {}", book.track);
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
    let figures = [
        ("submissions", book.entries.len().to_string()),
        ("ungraded", (book.entries.len() - totals.len()).to_string()),
        ("need a look", to_look_at.len().to_string()),
        ("mean", mean(&totals)),
        ("median", mean(middle)),
    ];
    let body = html! {
        h1 { (title) }
        dl.figures { @for (name, value) in figures { div { dt { (name) } dd { (value) } } } }
        @if !book.notices.is_empty() {
            ul.notes { @for notice in &book.notices { li { (printable(notice)) } } }
        }
        h2 { "Distribution of marks" }
        (distribution(&totals, book.rubric.scale))
        h2 { "Submissions that need a look" }
        @if to_look_at.is_empty() { p { "None." } }
        table { @for entry in to_look_at { tr {
            th scope="row" { (link(entry, entry.name())) }
            td.number { (total(entry)) }
            td { @for note in entry.notes().iter().filter(|note| note.needs_a_look) { p { (printable(&note.text)) } } }
        } } }
        h2 { "Students by steps" }
        (grid(book))
        h2 { "Tests most often failed" }
        (most_failed(book))
        footer { "Judged with " (book.fingerprint.compiler) ". Totals include the bonus." }
    };
    page(&title, body)
}

fn link(entry: &Entry, name: &str) -> Markup {
    html! { a href={ "submissions/" (entry.page()) } { (printable(name)) } }
}

fn total(entry: &Entry) -> String {
    entry
        .marks
        .as_ref()
        .map_or("ungraded".into(), |marks| marks.total().to_string())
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
            small { (start(bar)) @if bar + 1 < BARS { " to <" (start(bar + 1)) } @else { " and up" } }
        } } }
    }
}

fn grid(book: &Gradebook) -> Markup {
    let steps = &book.rubric.steps;
    html! {
        p.faint { "✓ passed, ◐ partly right, ✗ failed, ! does not compile, ? could not be judged alone, · not started. A + marks a bonus step." }
        table.grid {
            thead { tr {
                th { "Student" } th.number { "Total" }
                @for step in steps { th.step title=(step.title) { span { (step.id.name) @if step.bonus { " +" } } } }
            } }
            tbody { @for student in &book.students {
                @let entry = &book.entries[student.entry];
                @let page = entry.page();
                tr {
                    th scope="row" { (link(entry, &student.name)) @if entry.lateness.is_some() { " " mark { "late" } } }
                    td.number { (total(entry)) }
                    @for step in &entry.steps {
                        @let (class, sign, meaning) = appearance(step);
                        td.cell.(class) {
                            a href={ "submissions/" (page) "#" (step.id.name) }
                              title={ (step.id.name) ": " (meaning) ", " (step.points) " / " (step.max_points) } { (sign) }
                        }
                    }
                    @if entry.steps.is_empty() { td.faint colspan=(steps.len()) { "not judged" } }
                }
            } }
        }
    }
}

fn most_failed(book: &Gradebook) -> Markup {
    // For each test: how often it ran, and its failures.
    let mut tests: HashMap<(&str, bool), (usize, Vec<&TestRecord>)> = HashMap::new();
    for test in book
        .entries
        .iter()
        .flat_map(|entry| &entry.steps)
        .flat_map(|step| &step.tests)
    {
        let (runs, failures) = tests.entry((&test.name, test.hidden)).or_default();
        *runs += usize::from(test.status != TestStatus::Skipped);
        failures.extend((test.status == TestStatus::Failed).then_some(test));
    }
    let mut tests: Vec<_> = tests
        .into_iter()
        .filter(|(_, (_, failures))| !failures.is_empty())
        .collect();
    tests.sort_by_key(|(name, (_, failures))| (std::cmp::Reverse(failures.len()), *name));
    html! {
        @if tests.is_empty() { p { "No test failed." } } @else {
            table {
                thead { tr { th.number { "Failed" } th { "Step" } th { "Test, and its rule" } } }
                @for ((name, hidden), (runs, failures)) in tests.iter().take(MOST_FAILED) { tr {
                    td.number { (failures.len()) " of " (runs) }
                    td { (name.split("::").next().unwrap_or_default()) }
                    td {
                        code { (short_name(name)) } @if *hidden { " " mark { "hidden" } }
                        @if let Some(rule) = &failures[0].rule {
                            p.faint { (printable(rule)) }
                        }
                    }
                } }
            }
        }
    }
}
