//! Shows what the instructor entered in `review`: points, remarks and edits.

use maud::{Markup, html};
use user_text::tr;

use super::prose;
use crate::export::wording::printable;
use crate::gradebook::decisions::LineChange;
use crate::gradebook::{Credit, Entry, Marks};
use crate::rubric::StepWorth;

/// The styles of [`edit`].
pub const BY_HAND_STYLE: &str = include_str!("by_hand.css");

/// The points given by hand on one step. Questions with the same remark and edit share a box, since
/// one edit may win several.
pub fn credits(entry: &Entry, worth: &StepWorth) -> Markup {
    let ours = entry
        .credits
        .iter()
        .filter(|credit| entry.steps[credit.step].step == worth.id);
    let ours: Vec<_> = ours.collect();
    let is_alike = |a: &&Credit, b: &&Credit| (&a.remark, &a.edit) == (&b.remark, &b.edit);
    html! { @for alike in ours.chunk_by(is_alike) { div.by-hand {
        @for credit in alike {
            @let asked = &worth.questions[credit.question];
            p { strong { (tr!("Marked by hand: {points} / {most}", points = credit.points, most = asked.points)) } " — " (prose(&asked.title)) }
        }
        @if !alike[0].remark.is_empty() { p.remark { (printable(&alike[0].remark)) } }
        @if !alike[0].edit.is_empty() {
            p { (tr!("The instructor made this change in a copy of the file, and the tests then passed:")) }
            (edit(&alike[0].edit))
        }
    } } }
}

/// The criteria of the manual marks, and the remarks on them.
pub fn remarks(marks: Option<&Marks>) -> Markup {
    html! { @if let Some(marks) = marks { @for name in marks.manual.keys() {
        @let (criteria, remark) = (marks.criteria.get(name), marks.remarks.get(name));
        @if criteria.is_some() || remark.is_some() { div.by-hand {
            p.remark { strong { (printable(name)) ": " } (printable(remark.map_or("", String::as_str))) }
            @for mark in criteria.into_iter().flatten() { p { (mark.points) " / " (mark.out_of) " — " (prose(&mark.text)) } }
        } }
    } } }
}

/// An edit as a diff: the removed lines with their numbers, then the added lines.
pub fn edit(changes: &[LineChange]) -> Markup {
    html! { pre.edit { code { @for (index, change) in changes.iter().enumerate() {
        @if change.helpers && (index == 0 || !changes[index - 1].helpers) { i { (tr!("In the file of helpers:")) "\n" } }
        @if change.old.is_empty() { i { "before line " (change.line) ":\n" } }
        @for (line, number) in change.old.iter().zip(change.line..) {
            del data-line={ (number) " −" } { (printable(line)) "\n" }
        }
        @for line in &change.new { ins data-line="+" { (printable(line)) "\n" } }
    } } } }
}
