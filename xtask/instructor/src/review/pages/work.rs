//! Shows the work that is being marked: a failure and its code, a report, or an oral's sheet.

use maud::{Markup, html};
use xtask::report::{plain, short_name, wording};
use xtask::verdict::{Status, StepVerdict, TestResult};

use super::{code, nav};
use crate::export::html::{self as shared, compile_error, listing, oral};
use crate::export::printable;
use crate::formats::names;
use crate::gradebook::decisions::{LineChange, is_for_a_report};
use crate::gradebook::{Entry, Mask, Slot};
use crate::review::address::Address;
use crate::review::view::{Position, View};

/// A manual mark whose name contains one of these words is for an oral.
const ORALS: [&str; 2] = ["oral", "soutenance"];

/// Why the answer at `position` lost its points.
pub fn failure(view: View, position: Position) -> Markup {
    let Slot::Answer {
        entry,
        step,
        question,
    } = position.slot
    else {
        return html! {};
    };
    let mask = view.mask(entry);
    let given = view
        .given(position.slot)
        .filter(|given| !given.saved.edit.is_empty());
    html! {
        @if let Some(given) = given { h2 { "The edit that was kept" } (edit(&given.saved.edit, mask.as_ref())) }
        (verdict(&view.book.entries[entry].steps[step], question, mask.as_ref()))
    }
}

/// The failures of one question: the first in full, and the others folded.
pub fn verdict(step: &StepVerdict, question: usize, mask: Option<&Mask>) -> Markup {
    let step = mask.map_or(step.clone(), |mask| mask.verdict(step));
    let failed = Vec::from_iter(step.questions[question].failed_tests());
    let count = step.questions[question].tests.len();
    html! {
        @if step.status == Status::CompileError {
            h2 { "It does not compile" } (compile_error(&step))
        } @else if let Some((first, others)) = failed.split_first() {
            h2 { "It fails " (failed.len()) " of " (count) " tests" }
            (shared::failure(first))
            @for test in others { details { summary { (short_name(&test.name)) } (shared::failure(test)) } }
        } @else if count == 0 {
            p { "No test ran: " (printable(&plain::step_message(&step))) "." }
        }
        @for doubt in &step.doubts { p.notice { (printable(&wording::doubt(doubt))) } }
    }
}

pub fn edit(changes: &[LineChange], mask: Option<&Mask>) -> Markup {
    let mut changes = changes.to_vec();
    for line in changes
        .iter_mut()
        .flat_map(|change| change.old.iter_mut().chain(&mut change.new))
    {
        *line = mask.map_or(line.clone(), |mask| mask.line(line));
    }
    shared::edit(&changes)
}

/// The side pane: the members of the group, and the selected member's code, report or oral.
pub fn shown(view: View, position: Position, here: &Address) -> Markup {
    html! {
        (nav::members(view, position))
        @match position.slot {
            Slot::Answer { entry, step, question } => (answer(&view.entry(entry), step, question)),
            Slot::Manual { student, .. } => @match view.book.students[student].entry {
                Some(at) => (for_manual_mark(view, position, (student, at), here)),
                None => p { "They handed in no file." },
            },
        }
    }
}

fn answer(entry: &Entry, step: usize, question: usize) -> Markup {
    let verdict = &entry.steps[step];
    let tests = verdict.questions[question].failed_tests();
    let places: Vec<_> = tests
        .filter_map(TestResult::failed_at)
        .cloned()
        .chain(verdict.errors_at())
        .collect();
    let files = entry
        .files()
        .into_iter()
        .filter(|&(path, _)| *path == verdict.file || places.iter().any(|at| at.file == *path));
    html! { div.files {
        @for (path, text) in files {
            @let lines = places.iter().filter(|at| at.file == *path).map(|at| at.line);
            @let is_exact = verdict.status == Status::CompileError;
            @let lines: Vec<_> = lines.flat_map(|line| line..=if is_exact { line } else { end_of_function(text, line) }).collect();
            h2 { code { (path) } }
            (listing(text, &lines))
        }
        @if let Some(helpers) = entry.submission.helpers.as_ref().filter(|file| places.iter().all(|at| at.file != file.path)) {
            details { summary { code { (helpers.path) } } (listing(&helpers.text, &[])) }
        }
    } }
}

/// What the manual mark at `position` is given for, going by its name: the oral's sheet, the report,
/// or else the code. `student` and `at` are the indices of its student and of their submission.
fn for_manual_mark(
    view: View,
    position: Position,
    (student, at): (usize, usize),
    here: &Address,
) -> Markup {
    let (entry, name) = (view.entry(at), &position.topic.title);
    let is_oral = ORALS
        .iter()
        .any(|word| names::squashed(name).contains(word));
    let sheet = is_oral
        .then(|| oral::sheet(view.book, student, &entry, &view.name(position.slot)))
        .flatten();
    let ending = entry
        .submission
        .report
        .as_deref()
        .and_then(|name| name.rsplit('.').next());
    html! {
        @if entry.marks.is_none() {
            p.notice { "This submission is ungraded. A manual mark counts once it is graded." }
        }
        @match (sheet, ending) {
            (Some(sheet), _) => (sheet),
            (_, Some(ending)) if is_oral || is_for_a_report(name) => (report(view, position, ending)),
            _ => {
                @if is_for_a_report(name) { p { "There is no report in this submission." } }
                (code::files(view, at, here))
            },
        }
    }
}

/// The report, whose file has this `ending`.
fn report(view: View, position: Position, ending: &str) -> Markup {
    // Use the first partner's address for all, so that switching partner does not reload the
    // report.
    let source = format!(
        "report{}",
        view.address(Position {
            slot: position.group.slots[0],
            ..position
        })
    );
    html! { @match ending {
        _ if view.hides_names => p { "A report may have names, so it is shown only with them." },
        "pdf" | "txt" => iframe #report title="The report" src={ (source) "#navpanes=0&view=FitH" } {},
        _ => p { "A browser cannot show this report. " a href=(source) download={ "report." (ending) } { "Download it" } "." },
    } }
}

/// The last line of the function that starts at `line`, or `line` if none does. A wrong result
/// points at a function's first line, but the marker needs to read the whole function.
fn end_of_function(text: &str, line: usize) -> usize {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text.lines().skip(line.saturating_sub(1));
    let first = lines
        .next()
        .filter(|first| first.contains("fn ") && !first.trim_end().ends_with('}'));
    let is_last = |other: &str| {
        first.is_some_and(|first| indent(other) <= indent(first)) && other.trim() == "}"
    };
    lines
        .position(is_last)
        .map_or(line, |distance| line + distance + 1)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(2, 5)]
    #[case(3, 3)]
    #[case(6, 6)]
    #[case(99, 99)]
    fn a_function_is_highlighted_whole(#[case] line: usize, #[case] last: usize) {
        let text = "impl A {\n  fn f() {\n    if x {\n    }\n  }\n  fn g() {}\n}\n";
        assert_eq!(end_of_function(text, line), last);
    }
}
