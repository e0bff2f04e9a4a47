//! Writes a failure's rows as HTML.

use maud::{Markup, html};
use user_text::tr;
use xtask::report::layout::{self, Label, Row, Value};
use xtask::report::{Excerpt, short_name, wording};
use xtask::verdict::{StepVerdict, TestResult};

use super::prose;
use crate::export::wording::{printable, test_label};

/// A test that failed: its rule, the two values, and the character where they differ.
pub fn failure(test: &TestResult) -> Markup {
    let test = &xtask::report::translate::test(test);
    html! { dl.failure {
        @if let Some(failure) = test.failure() {
            dt { (tr!("failure")) } dd { strong { (wording::headline(&failure.cause)) } }
        }
        @for Row { label, value } in layout::of_test(test) {
            dt { (label.text()) }
            dd.expected[label == Label::Expected].actual[label == Label::Actual] { (shown(&value)) }
        }
        dt { (test_label(test)) } dd { code { (short_name(&test.name)) } }
    } }
}

/// Why a step does not compile, with the compiler's errors.
pub fn compile_error(step: &StepVerdict) -> Markup {
    let fault = step.fault.iter();
    let rows = fault.flat_map(|fault| layout::of_fault(fault, &step.file, &step.not_found));
    html! { div.failure { @for Row { value, .. } in rows {
        @if matches!(value, Value::Prose(_)) { p { (shown(&value)) } } @else { (shown(&value)) }
    } } }
}

fn shown(value: &Value) -> Markup {
    html! { @match value {
        Value::Prose(text) => (prose(text)),
        Value::Compared(excerpt) => (compared(excerpt)),
        Value::Output(text) => pre { (printable(text)) },
        Value::Page(path) => p { code { (path) } },
        Value::Place(at) => code { (printable(&at.to_string())) },
        Value::Errors(errors) => pre { @for error in *errors {
            strong { (printable(error.headline())) } "\n"
            @for line in error.text.lines().skip(1) { (printable(line)) "\n" }
        } },
        Value::Wanted { item, flaw, .. } => {
            pre { (printable(item)) }
            @if let Some(flaw) = flaw { p { (prose(flaw)) } }
        },
    } }
}

fn compared(excerpt: &Excerpt) -> Markup {
    let Excerpt { above, below, .. } = *excerpt;
    // Only a single line may wrap: wrapping would garble a game's board.
    html! { pre.wraps[excerpt.lines.len() == 1] { code {
        @if excerpt.lines.is_empty() { i { (tr!("(nothing)")) } }
        @if above > 0 { i { (tr!("({count} more above)", count = above)) "\n" } }
        @for (index, line) in excerpt.lines.iter().enumerate() {
            @match (index == excerpt.marked, excerpt.column) {
                (true, Some(column)) => span.differs { (with_a_mark(line, column)) "\n" },
                (is_marked, _) => span.differs[is_marked] { (printable(line)) "\n" },
            }
        }
        @if below > 0 { i { (tr!("({count} more below)", count = below)) "\n" } }
    } } }
}

/// `line` with the character at `column` highlighted. Past the end, the highlight is empty.
fn with_a_mark(line: &str, column: usize) -> Markup {
    let offset = |column| {
        line.char_indices()
            .nth(column)
            .map_or(line.len(), |(at, _)| at)
    };
    let (start, end) = (offset(column), offset(column + 1));
    html! { (printable(&line[..start])) mark { (printable(&line[start..end])) } (printable(&line[end..])) }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use xtask::verdict::{Cause, Outcome};

    use super::*;

    fn shown(expected: &str, actual: &str) -> String {
        let (expected, actual) = (expected.into(), actual.into());
        let test = TestResult {
            outcome: Outcome::Failed(Cause::Mismatch { expected, actual }.into()),
            ..TestResult::skipped("s::q::t")
        };
        failure(&test).into_string()
    }

    #[rstest]
    #[case("é\n é b", "é\n éb", ["é<mark> </mark>b", "é<mark>b</mark>", "expected a space, found <code>b</code>"])]
    #[case("a\nb", "a\nb<", ["b<mark></mark>", "b<mark>&lt;</mark>", "expected the end of the line"])]
    #[case("a\nb", "a\nb\x1b", ["b<mark></mark>", "<mark>\\u{1b}</mark>", "found <code>\\u{1b}</code>"])]
    #[case("a\nb\nc", "a\nc", ["differs\">b\n", "differs\">c\n", "Line 2 is missing."])]
    fn the_difference_is_highlighted_and_named(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] parts: [&str; 3],
    ) {
        let page = shown(expected, actual);
        for part in parts {
            assert!(page.contains(part), "{part}: {page}");
        }
    }
}
