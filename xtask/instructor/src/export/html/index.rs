//! `index.html`: the whole class at a glance.

use maud::{Markup, html};
use xtask::course::Points;

use super::{class_table, copies, counted, editions, folded, link, mean, page, prose, steps};
use crate::export::attention::{self, Case};
use crate::export::wording::printable;

use crate::gradebook::history::outcome;
use crate::gradebook::{Change, Gradebook, Student};

const BARS: usize = 10;
const LONGEST_NOTICE: usize = 300;
const SCRIPT: &str = include_str!("class_table.js");

/// The contents of `index.html`.
pub fn index(book: &Gradebook) -> String {
    // Leave out work that matches nobody on the class list: its student may not exist.
    let is_known = |student: &&Student| {
        !book.records.roster.has_list() || book.records.roster.students().contains_key(&student.id)
    };
    let mut totals: Vec<_> = book
        .students
        .iter()
        .filter(is_known)
        .filter_map(Student::total)
        .collect();
    totals.sort();
    let title = format!("Class report: {}", book.track);
    let body = html! {
        h1 { (title) }
        nav {
            a href="#held" { "Held" }
            a href="#look" { "To look at" }
            @if book.copies.is_some() { a href="#copies" { "Copies" } }
            a href="#steps" { "Steps" }
            a href="#class" { "The class" }
            @if !book.oral.is_empty() { a href="orals.html" { "Orals" } }
        }
        (figures(book, &totals))
        @if !book.notices.is_empty() {
            ul.notes { @for text in &book.notices { li { (notice(text)) } } }
        }
        h2 #held { "Held marks" }
        p.faint { "A held mark is in no upload. To accept a flag as it is, settle it in " code { "review" } ", or put its code under " code { "settled" } " in adjustments.csv." }
        (cases(&attention::held(book), "students"))
        @if let Some(changes) = &book.changes {
            h2 { "Changed since the last run" }
            (folded(changes.len(), "students", changed(changes)))
        }
        h2 { "Students by total" }
        (distribution(&totals, book.rubric.scale))
        (editions::comparison(book))
        h2 #look { "To look at" }
        (cases(&attention::to_look_at(book), "submissions"))
        (copies::overview(book))
        h2 #steps { "Steps, by the points lost in them" }
        (steps::ranking(book))
        h2 { "Tests most often failed" }
        (steps::most_failed(book))
        h2 #class { "The class" }
        (class_table::table(book))
        footer { "Judged with " (book.fingerprint.compiler) ". Totals include the bonus." }
    };
    // A browser turns CRLF into `\n` before it checks the script's hash.
    page(&title, body, Some(&SCRIPT.replace('\r', "")))
}

/// The headline figures. `totals` are the students' totals, sorted.
fn figures(book: &Gradebook, totals: &[Points]) -> Markup {
    let mean = |marks: &[Points]| {
        let mean = mean(marks.iter().copied());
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
        (
            "marks held".into(),
            book.students
                .iter()
                .filter(|student| book.is_held(student))
                .count()
                .to_string(),
        ),
    ];
    html! { dl.figures { @for (name, value) in figures { div { dt { (name) } dd { (value) } } } } }
}

/// A notice, folded if it is long: it may name half the class.
fn notice(text: &str) -> Markup {
    let start = user_text::cut(text, LONGEST_NOTICE, "…");
    html! { @if start == text { (prose(text)) } @else {
        details { summary { (printable(&start)) } (prose(text)) }
    } }
}

/// A table of flagged cases. `what` is the plural noun for its rows.
fn cases(cases: &[Case], what: &str) -> Markup {
    let total = |case: &Case| match (case.student, case.entry) {
        (Some(student), _) => student
            .total()
            .map_or(student.standing().to_string(), |total| total.to_string()),
        (None, entry) => entry
            .and_then(|entry| entry.marks.as_ref())
            .map_or("ungraded".into(), |marks| marks.total().to_string()),
    };
    html! {
        @if cases.is_empty() { p { "None." } }
        (folded(cases.len(), what, html! {
            table.stacks { @for case in cases { tr {
                th scope="row" { @match case.entry { Some(entry) => (link(entry, &case.name, "")), None => (printable(&case.name)) } }
                td.number { (total(case)) }
                td { @for flag in &case.flags { p { (prose(&flag.text())) " " small { code { (flag.code) } } } } }
            } } }
        }))
    }
}

fn changed(changes: &[Change]) -> Markup {
    let shown = |sum: &Option<_>| outcome(sum.as_ref(), |total| total.to_string());
    html! {
        @if changes.is_empty() { p { "No mark has changed. The earlier changes are in changes.csv." } } @else {
            table.stacks {
                thead { tr { th { "Student" } th.number { "From" } th.number { "To" } th { "Why" } } }
                @for change in changes { tr {
                    th scope="row" { (printable(&change.name)) " " small { (printable(&change.login)) } }
                    td.number { (shown(&change.from)) } td.number { (shown(&change.to)) }
                    td { @for reason in &change.why { p { (printable(reason)) } } }
                } }
            }
        }
    }
}

fn distribution(totals: &[Points], scale: Points) -> Markup {
    let start = |bar: usize| Points::whole(bar as i64).rescaled(Points::whole(BARS as i64), scale);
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
