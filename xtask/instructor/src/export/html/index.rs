//! `index.html`: the whole class at a glance.

use std::collections::HashMap;

use maud::{Markup, html};
use xtask::report::{TestRecord, TestStatus, short_name};

use super::{appearance, page};
use crate::export::wording::printable;
use crate::formats::Mark;
use crate::gradebook::{Change, Entry, Gradebook, Student};

const BARS: usize = 10;
const MOST_FAILED: usize = 10;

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
    let figures = [
        ("students", book.students.len().to_string()),
        ("submissions", book.entries.len().to_string()),
        ("ungraded", ungraded.count().to_string()),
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
        @if let Some(changes) = &book.changes {
            h2 { "Changed since the last run" }
            (changed(changes))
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

fn changed(changes: &[Change]) -> Markup {
    html! {
        @if changes.is_empty() { p { "No mark has changed. The earlier changes are in changes.csv." } } @else {
            table {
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
            small { (start(bar)) @if bar + 1 < BARS { " to <" (start(bar + 1)) } @else { " and up" } }
        } } }
    }
}

fn grid(book: &Gradebook) -> Markup {
    let steps: Vec<_> = book
        .rubric
        .steps
        .iter()
        .filter(|step| step.counts())
        .collect();
    html! {
        p.faint { "✓ passed, ◐ partly right, ✗ failed, ! does not compile, ? could not be judged alone, · not started. A + marks a bonus step." }
        table.grid {
            thead { tr {
                th { "Student" } th.number { "Total" }
                @for step in &steps { th.step title=(step.title) { span { (step.id.name) @if step.bonus { " +" } } } }
            } }
            tbody { @for student in &book.students {
                @let entry = book.entry_of(student);
                tr {
                    th scope="row" {
                        @match entry {
                            Some(entry) => (link(entry, &student.name)),
                            None => (printable(&student.name)),
                        }
                        " " small { (printable(&student.login)) }
                        @if student.lateness.is_some() { " " mark { "late" } }
                    }
                    td.number { (student.total().map_or(student.standing().to_string(), |total| total.to_string())) }
                    @match entry {
                        Some(entry) if entry.fault.is_none() => {
                            @let page = entry.page();
                            @for (_, step) in entry.counted_steps() {
                                @let (class, sign, meaning) = appearance(step);
                                td.cell.(class) {
                                    a href={ "submissions/" (page) "#" (step.id.name) }
                                      title={ (step.id.name) ": " (meaning) ", " (step.points) " / " (step.max_points) } { (sign) }
                                }
                            }
                        },
                        Some(_) => td.faint colspan=(steps.len()) { "not judged" },
                        None => td.faint colspan=(steps.len()) { "no submission" },
                    }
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
        .flat_map(Entry::counted_steps)
        .flat_map(|(_, step)| &step.tests)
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
