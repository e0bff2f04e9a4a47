//! The page that lists flags: things that the instructor must decide. A flag may hold a mark back
//! from the uploads until it is settled.

use std::collections::HashSet;

use maud::{Markup, html};

use crate::export::attention::{self, Case};
use crate::export::html::prose;
use crate::export::printable;
use crate::gradebook::{Entry, Flag, Slot, Topic};
use crate::review::address::Address;
use crate::review::view::View;

/// How many flags wait for a decision.
pub fn count(view: View) -> usize {
    let entries = view.book.entries.iter().flat_map(|entry| &entry.flags);
    let all = entries.chain(view.book.students.iter().flat_map(|student| &student.flags));
    HashSet::<_>::from_iter(
        all.filter(|flag| flag.needs_a_look())
            .map(|flag| &flag.code),
    )
    .len()
}

pub fn list(view: View, here: &Address) -> Markup {
    let parts = [
        ("Held marks", attention::held(view.book)),
        ("To look at", attention::to_look_at(view.book)),
    ];
    html! {
        p { "A held mark is in no upload. Follow its remedy, or settle the flag to accept things as they are. A settled flag comes back if its facts change." }
        form method="post" action={ "settle" (here) } { @for (title, cases) in parts {
            h1 { (title) }
            @if cases.is_empty() { p { "None." } }
            table.flags { @for (name, case) in named(view, &cases) { @for flag in &case.flags { tr {
                th scope="row" { (printable(&name)) }
                td { (words(view, case.entry, flag)) }
                td { (settle(view, flag)) }
            } } } }
        } }
    }
}

/// The open flags on the submission at index `at`, each with its button. Those on its marks are left
/// out, since the form says the same.
pub fn on_entry(view: View, at: usize, here: &Address) -> Markup {
    let entry = &view.book.entries[at];
    let is_on_a_mark = |flag: &Flag| matches!(flag.topic, Topic::Changed | Topic::Markers);
    let flags = Vec::from_iter(
        entry
            .flags
            .iter()
            .filter(|flag| flag.needs_a_look() && !is_on_a_mark(flag)),
    );
    html! { @if !flags.is_empty() { form method="post" action={ "settle" (here.on_line(None)) } {
        h2 { "Flags on this submission" }
        table.flags { @for flag in flags { tr { td { (words(view, Some(entry), flag)) } td { (settle(view, flag)) } } } }
    } } }
}

fn settle(view: View, flag: &Flag) -> Markup {
    html! { @if view.is_lecturer() { button name="code" value=(flag.code) { "Settle" } } }
}

/// Pairs each case with its label. With names hidden, sorts by pseudonym, since alphabetical order
/// would give the names away.
fn named<'a>(view: View, cases: &'a [Case<'a>]) -> Vec<(String, &'a Case<'a>)> {
    let mut rows = Vec::from_iter(cases.iter().map(|case| (name(view, case), case)));
    if view.hides_names {
        rows.sort_by(|a, b| a.0.cmp(&b.0));
    }
    rows
}

fn name(view: View, case: &Case) -> String {
    let book = view.book;
    let student = case.student.and_then(|student| {
        book.students
            .iter()
            .position(|other| other.id == student.id)
    });
    let entry = case
        .entry
        .and_then(|entry| book.entries.iter().position(|other| other.id == entry.id));
    match (student, entry) {
        (Some(student), _) if view.hides_names => view.name(Slot::Manual { student, part: 0 }),
        (_, Some(at)) if view.hides_names => view.state.class.people.submission(at),
        _ => case.name.clone(),
    }
}

/// The text of a flag. In a blind class, flags omit the submission's notes, so the notes are added
/// here once the marker shows names.
fn words(view: View, entry: Option<&Entry>, flag: &Flag) -> Markup {
    let unblinded = entry.filter(|_| view.book.is_blind && !view.hides_names);
    html! {
        @if view.hides_names { (flag.topic.summary()) " Show the names to read more." } @else { (prose(&flag.text())) }
        @if let Some(entry) = unblinded {
            @for text in entry.fault.iter().chain(entry.submission.notes.iter().map(|note| &note.text)) { br; small { (prose(text)) } }
        }
    }
}
