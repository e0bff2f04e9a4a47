//! One submission's page: for the instructor, or as the student's feedback.

use maud::{Markup, html};
use xtask::report::StepRecord;
use xtask::verdict::Status;

use super::{appearance, page};
use crate::export::wording::{self, Reader, printable};
use crate::gradebook::{Entry, Gradebook};
use crate::rubric::StepWorth;

/// The page.
pub fn submission(book: &Gradebook, entry: &Entry, reader: Reader) -> String {
    let is_instructor = reader == Reader::Instructor;
    let title = format!("{}: {}", entry.name(), book.track);
    let notes = wording::notes(entry, reader);
    let code = entry.submission.code.as_deref().unwrap_or_default();
    let body = html! {
        @if is_instructor { nav {
            a href="../index.html" { "The class" }
            a href={ "../feedback/" (entry.page()) } { "What the student sees" }
            @if let Some(report) = &entry.report { a href={ "../" (report) } { "Their report" } }
        } }
        h1 { (printable(&title)) }
        p.faint {
            @for person in &entry.submission.authors { (printable(&person.name)) " (" (printable(&person.login)) "). " }
            @if is_instructor { "Submission: " (printable(&entry.submission.id.0)) }
        }
        dl.figures {
            @match &entry.marks {
                Some(marks) => {
                    div { dt { "total" } dd { (marks.total()) " / " (book.rubric.scale) } }
                    @for (name, value) in wording::terms(marks, &book.rubric) { div { dt { (name) } dd.term { (value) } } }
                },
                None => div { dt { "total" } dd { "ungraded" } },
            }
            @if let Some(lateness) = &entry.lateness { div { dt { "handed in" } dd.term { (printable(lateness)) } } }
        }
        @if !entry.comment.is_empty() { blockquote { (printable(&entry.comment)) } }
        @if !notes.is_empty() { ul.notes { @for note in &notes { li { (printable(note)) } } } }
        @for (index, (verdict, worth)) in entry.steps.iter().zip(&book.rubric.steps).enumerate() {
            (step(verdict, worth, code.get(index).and_then(Option::as_deref), reader))
        }
        @for (title, file) in [("Helpers", &entry.submission.helpers), ("Own inventions", &entry.submission.playground)] {
            @if let Some(file) = file { section {
                h2 { (title) }
                details { summary { (file.path) } (listing(&file.text, &[])) }
            } }
        }
    };
    page(&title, body)
}

fn step(step: &StepRecord, worth: &StepWorth, code: Option<&str>, reader: Reader) -> Markup {
    let (class, sign, meaning) = appearance(step);
    let is_started = step.status != Status::NotStarted;
    html! {
        section id=(step.id.name) {
            h2 {
                span.cell.(class) { (sign) } " " (step.id.name) " "
                small { (worth.title) @if step.bonus { " (bonus)" } }
                span.score { (meaning) ", " (step.points) " / " (step.max_points) }
            }
            @if step.status == Status::CompileError {
                pre.failure { (printable(step.message.as_deref().unwrap_or_default())) }
            } @else if is_started {
                @for (question, asked) in step.questions.iter().zip(&worth.questions) {
                    @let failures = wording::failures(step, question, reader);
                    @if !failures.is_empty() {
                        h3 { (asked.title) ": 0 / " (question.max_points) }
                        @for failure in failures { pre.failure { (printable(&failure)) } }
                    }
                }
            }
            @for culprit in step.held_back_by.iter().filter(|_| step.status != Status::Blocked) {
                p.faint { "In this submission's own game, " (culprit.name) " breaks this step. That costs no points here." }
            }
            @if let Some(code) = code.filter(|_| is_started) {
                details open[step.status != Status::Passed] {
                    summary { (step.file) }
                    (listing(code, &failing_lines(step)))
                }
            }
        }
    }
}

/// The lines of the step's file that a failure points at.
fn failing_lines(step: &StepRecord) -> Vec<usize> {
    // Where a hidden test failed would tell what it tries.
    let places = step
        .tests
        .iter()
        .filter(|test| !test.hidden)
        .filter_map(|test| test.location.as_ref());
    places
        .filter(|at| at.file == step.file)
        .map(|at| at.line)
        .collect()
}

/// The code with numbered lines, some of them marked.
fn listing(code: &str, marked: &[usize]) -> Markup {
    html! {
        pre.code { @for (line, number) in printable(code).lines().zip(1..) {
            span.marked[marked.contains(&number)] { (line) } "\n"
        } }
    }
}
