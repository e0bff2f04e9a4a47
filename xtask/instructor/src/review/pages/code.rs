//! All of a submission's files, with clippy's advice and the markers' comments under their lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use serde_json::json;
use xtask::course::KitPath;

use crate::export::html::{prose, source};
use crate::export::printable;
use crate::formats::{counted, names};
use crate::gradebook::{Entry, LineComment};
use crate::grading::Finding;
use crate::review::address::{Address, Page};
use crate::review::comments::Commenting;
use crate::review::view::View;

/// How many earlier comments the form offers for reuse.
const MOST_EARLIER: usize = 30;

/// The submissions that have code to read, as indices with their names, in the order of the names.
pub fn submissions(view: View) -> Vec<(usize, String)> {
    let (book, state) = (view.book, view.state);
    let ours = (0..book.entries.len())
        .filter(|&at| state.share.has_entry(book, at) && !book.entries[at].work().is_empty());
    let mut all = Vec::from_iter(ours.map(|at| {
        (
            at,
            state.class.people.name_of_entry(book, at, view.hides_names),
        )
    }));
    // By length first, `Submission 9` comes before `Submission 10`.
    all.sort_by_cached_key(|(_, name)| {
        (
            if view.hides_names { name.len() } else { 0 },
            names::words(name),
        )
    });
    all
}

/// The address of the page that has only the code of the submission at index `at`.
pub fn address(view: View, here: &Address, at: usize) -> Address {
    Address {
        who: view.state.class.people.handle_of_entry(at).into(),
        ..here.showing(Page::Code)
    }
}

/// The files of the submission at index `at`. A line's number opens the form for a comment on it.
pub fn files(view: View, at: usize, here: &Address) -> Markup {
    let (entry, commenting) = (view.entry(at), Commenting::at(view, here));
    let work = entry.work();
    html! {
        p.faint {
            @if work.is_empty() { "No file has any work in it." } @else { "Click a line's number to comment on it." }
            @if entry.advice.is_none() && !view.book.rubric.advice { " For clippy's advice, add " code { "advice = true" } " to the rubric, and grade again." }
        }
        @for (index, (path, text)) in work.iter().enumerate() {
            h2.file id={ "file-" (index) } { code { (file_name(path)) } " " small { (summary(&entry, path)) } }
            (source::annotated(text, |line| {
                let link = html! { a href=(here.on_line(Some((index, line)))) { (line) } };
                let form = commenting.as_ref().filter(|_| here.line == Some((index, line)));
                Some((link, html! { (notes(view, &entry, path, line)) @if let Some(on) = form { (comment_form(view, on, here)) } }))
            }))
        }
    }
}

fn file_name(path: &KitPath) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// How much advice the file at `path` has.
fn summary(entry: &Entry, path: &KitPath) -> String {
    let Some(advice) = &entry.advice else {
        return String::new();
    };
    let findings = advice.findings.iter().filter(|(at, _)| at.file == *path);
    let (lints, others): (Vec<_>, Vec<_>) =
        findings.partition(|(_, finding)| matches!(finding, Finding::Lint(_)));
    let lints = match advice.linted.contains(path) {
        true => counted(lints.len(), "warning"),
        false => "clippy could not read it".into(),
    };
    format!(
        "{lints}; {} with no doc comment",
        counted(others.len(), "item")
    )
}

/// The advice and the comments on one line.
fn notes(view: View, entry: &Entry, path: &KitPath, line: usize) -> Markup {
    let findings = entry.advice.iter().flat_map(|advice| &advice.findings);
    let findings = findings.filter(|(at, _)| at.line == line && at.file == *path);
    let comments = entry
        .comments
        .iter()
        .filter(|comment| comment.at.line == line && comment.at.file == *path);
    html! {
        @for (_, finding) in findings { @match finding {
            Finding::Lint(text) => details.note { summary { (prose(text.lines().next().unwrap_or_default())) } pre { (printable(text)) } },
            Finding::Undocumented(item) => p.note { code { (printable(item)) } " has no doc comment." },
        } }
        @for opinion in comments.flat_map(|comment| &comment.opinions) { p.note.comment {
            (printable(view.remark(&opinion.remark, opinion.was_blind).unwrap_or("Show the names to read this comment.")))
            @if !view.is_own(opinion) { " " small { (printable(opinion.author())) } }
        } }
    }
}

fn comment_form(view: View, on: &Commenting, here: &Address) -> Markup {
    let earlier = on.comment.and_then(|comment| editable(view, comment));
    html! { form.card #comment method="post" action={ "comment" (here) } autocomplete="off" {
        input type="hidden" name="seen" value=(on.digest());
        textarea #comment-text name="remark" rows="2" aria-label="Comment for the student" placeholder="Comment for the student" {
            (earlier.and_then(|(text, was_blind)| view.remark(text, was_blind)).unwrap_or_default())
        }
        p.buttons {
            button.primary { "Save " kbd { "Enter" } }
            @if earlier.is_some() { button name="remove" value="yes" { "Remove" } }
            a href=(here.on_line(None)) { "Cancel" }
        }
        ol.remarks aria-label="Earlier comments" { @for (text, count) in earlier_comments(view) { li {
            button type="button" data-fill=(json!({ "remark": text })) data-saves { span { (printable(text)) } small { (count) " ×" } }
        } } }
    } }
}

/// The part of `comment` that a new one replaces, and whether it was written with names hidden. The
/// lecturer replaces all of it, and a marker their own words.
fn editable<'a>(view: View, comment: &'a LineComment) -> Option<(&'a str, bool)> {
    if view.is_lecturer() {
        return Some((
            &comment.text,
            comment.opinions.iter().all(|opinion| opinion.was_blind),
        ));
    }
    let own = comment
        .opinions
        .iter()
        .find(|opinion| view.is_own(opinion))?;
    Some((&own.remark, own.was_blind))
}

/// The comments in the whole class, each with how often it was made, the commonest first.
fn earlier_comments(view: View<'_>) -> Vec<(&str, usize)> {
    let mut counts = BTreeMap::new();
    let comments = view.book.entries.iter().flat_map(|entry| &entry.comments);
    for opinion in comments.flat_map(|comment| &comment.opinions) {
        if let Some(text) = view.remark(&opinion.remark, opinion.was_blind) {
            *counts.entry(text).or_insert(0) += 1;
        }
    }
    let mut all = Vec::from_iter(counts);
    all.sort_by_key(|&(_, count)| Reverse(count));
    all.truncate(MOST_EARLIER);
    all
}
