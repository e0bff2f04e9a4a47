//! The history page: the latest marking actions, each with a button to undo it.

use std::collections::HashMap;

use chrono::Local;
use maud::{Markup, html};

use crate::export::printable;
use crate::gradebook::Slot;
use crate::gradebook::decisions::{EntryTime, LogEntry};
use crate::review::address::Address;
use crate::review::view::View;

/// How many actions the page lists. Older ones are only in the marker's file.
const MOST_ACTIONS: usize = 200;

/// The button that undoes the latest action still in force.
pub fn undo_last(view: View, here: &Address) -> Markup {
    let marking = view.state.marking();
    let undone = marking.undone();
    let mut entries = marking.entries().iter().rev();
    let last = entries.find(|entry| entry.undoes.is_none() && !undone.contains(&entry.time));
    html! { @if let Some(last) = last { form method="post" action={ "undo" (here) } {
        button #undo name="time" value=(last.time.to_rfc3339()) { "Undo " span { (in_words(view, last)) } }
    } } }
}

/// The table of actions, newest first.
pub fn list(view: View, here: &Address) -> Markup {
    let marking = view.state.marking();
    let undone = marking.undone();
    // Undoing an undo brings its action back.
    let undos = marking
        .entries()
        .iter()
        .filter(|entry| !undone.contains(&entry.time));
    let undos: HashMap<EntryTime, _> = undos
        .filter_map(|entry| Some((entry.undoes?, entry.time)))
        .collect();
    let actions = marking.entries().chunk_by(|a, b| a.time == b.time).rev();
    let actions: Vec<_> = actions
        .filter(|action| action[0].undoes.is_none())
        .take(MOST_ACTIONS)
        .collect();
    html! {
        h1 { "History" }
        @if actions.is_empty() { p { "Nothing has been marked yet." } }
        form method="post" action={ "undo" (here) } { table #history { @for action in &actions {
            @let time = action[0].time;
            @let undo = undos.get(&time);
            tr.undone[undo.is_some()] {
                td { (time.with_timezone(&Local).format("%Y-%m-%d %H:%M")) }
                td {
                    @for entry in *action { div { (in_words(view, entry)) } }
                    small { (printable(view.remark(&action[0].remark, action[0].blind).unwrap_or_default())) }
                }
                td { button name="time" value=(undo.unwrap_or(&time).to_rfc3339()) {
                    @if undo.is_some() { "Redo" } @else { "Undo" }
                } }
            }
        } } }
        @if actions.len() == MOST_ACTIONS { p { "Older entries are in your file of marks." } }
    }
}

fn in_words(view: View, entry: &LogEntry) -> String {
    if let Some(code) = &entry.settles {
        return printable(&format!("settling {code}"));
    }
    if let Some(line) = &entry.line {
        let what = if entry.is_blank() {
            "no comment"
        } else {
            "a comment"
        };
        return printable(&format!(
            "{what} on {}:{}",
            line.file.rsplit('/').next().unwrap_or_default(),
            line.number
        ));
    }
    let subject = entry.subject().unwrap_or_default();
    let subject = subject
        .strip_prefix(&format!("{}/", view.book.track))
        .unwrap_or(subject);
    let what = match entry.points {
        Some(points) => format!("{points} on"),
        None if entry.is_blank() => "no mark on".into(),
        None => "a remark on".into(),
    };
    let who = match &entry.to[..] {
        [only] => match view.slot_of(entry) {
            Some(slot @ Slot::Manual { .. }) if only.team.len() > 1 => {
                format!("the team of {}", view.name(slot))
            }
            Some(slot) => view.name(slot),
            None => "someone who is not in this run".into(),
        },
        many => format!("a group of {}", many.len()),
    };
    printable(&format!("{what} {subject} for {who}"))
}
