//! JUnit XML: a suite for each submission, and a case for each question.
//!
//! GitLab drops cases that share a name and ignores properties, so each name holds the
//! submission's id, and the mark is a case of its own. Students may read it there.

use maud::{Markup, PreEscaped, html};
use xtask::report::StepRecord;
use xtask::verdict::Status;

use super::wording::{self, Reader, printable};
use crate::gradebook::{Entry, Gradebook};

/// The file.
pub fn document(book: &Gradebook) -> String {
    let suites = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites name=(book.track) {
            @for entry in &book.entries { "\n" (suite(book, entry)) }
            "\n"
        }
        "\n"
    };
    suites.into_string()
}

fn suite(book: &Gradebook, entry: &Entry) -> Markup {
    let id = printable(&entry.submission.id.0);
    let questions = entry.steps.iter().flat_map(|step| {
        step.questions.iter().map(move |question| {
            (
                step,
                question,
                wording::failures(step, question, Reader::Student),
            )
        })
    });
    let cases = Vec::from_iter(questions);
    let is_skipped = |step: &StepRecord| step.bonus && step.status == Status::NotStarted;
    let skipped = cases.iter().filter(|(step, ..)| is_skipped(step)).count();
    let failed = cases
        .iter()
        .filter(|(.., failures)| !failures.is_empty())
        .count()
        - skipped;
    let notes = printable(&wording::notes(entry, Reader::Student).join("\n"));
    html! {
        testsuite name=(id) tests=(cases.len() + 1) failures=(failed) skipped=(skipped) errors=(u8::from(entry.marks.is_none())) {
            "\n"
            testcase classname=(id) name={ (id) ": mark" } {
                @match &entry.marks {
                    Some(marks) => system-out {
                        (printable(&wording::sum(marks, &book.rubric))) "\n" (printable(&entry.comment)) "\n" (notes)
                    },
                    None => error message="ungraded" { (notes) },
                }
            }
            @for (step, question, failures) in &cases {
                "\n"
                testcase classname=(id) name={ (id) ": " (step.id) "/" (question.name) } {
                    @if is_skipped(step) {
                        skipped {}
                    } @else if !failures.is_empty() {
                        failure message={ (question.points) " / " (question.max_points) } {
                            (printable(&failures.join("\n\n")))
                        }
                    }
                }
            }
            "\n"
        }
    }
}
