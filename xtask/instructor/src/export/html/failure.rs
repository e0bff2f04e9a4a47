//! Renders a failed test or a compile error in HTML, laid out as `check` shows it.

use maud::{Markup, html};
use xtask::report::{Excerpt, StepRecord, TestRecord, short_name};

use super::prose;
use crate::export::wording::{comparison, printable};

/// A test that failed: its rule, the two values, and the character where they differ.
pub fn failure(test: &TestRecord) -> Markup {
    let field = |label: &str, text: Option<&String>| {
        html! { @if let Some(text) = text { dt { (label) } dd { (prose(text)) } } }
    };
    html! { dl.failure {
        @if let Some(failure) = &test.failure {
            dt { "failure" } dd { strong { (failure.headline) } }
            (field("rule", test.rule.as_ref()))
            (field("given", failure.given.as_ref()))
            @if let Some(found) = comparison(test) {
                dt { "expected" } dd.expected { (value(&found.expected, found.column)) }
                dt { "actual" } dd.actual { (value(&found.actual, found.column)) }
                (field("differs", found.difference.as_ref()))
            }
            (field("what", failure.explanation.as_ref()))
        } @else {
            // A shard written by the first release has only the message.
            (field("failure", test.message.as_ref()))
        }
        @if !test.output.is_empty() { dt { "printed" } dd { pre { (printable(&test.output)) } } }
        dt { @if test.hidden { "hidden " } "test" } dd { code { (short_name(&test.name)) } }
        @if let Some(at) = &test.location { dt { "where" } dd { code { (printable(&at.to_string())) } } }
    } }
}

/// Why a step does not compile, with the compiler's errors.
pub fn compile_error(step: &StepRecord) -> Markup {
    let message = printable(step.message.as_deref().unwrap_or_default());
    let (sentence, errors) = message.split_once('\n').unwrap_or((&message, ""));
    html! { div.failure {
        p { (prose(sentence)) }
        @if !errors.is_empty() { pre { @for line in errors.lines() {
            @if line.starts_with("error") { strong { (line) } } @else { (line) } "\n"
        } } }
    } }
}

/// The expected or the actual value. `column` is the index of the first character that differs in
/// the marked line.
fn value(excerpt: &Excerpt, column: Option<usize>) -> Markup {
    let omitted =
        |count: usize, side| html! { @if count > 0 { i { "(" (count) " more " (side) ")\n" } } };
    // Only a single line may wrap: wrapping would garble a game's board.
    html! { pre.wraps[excerpt.lines.len() == 1] { code {
        @if excerpt.lines.is_empty() { i { "(nothing)" } }
        (omitted(excerpt.above, "above"))
        @for (index, line) in excerpt.lines.iter().enumerate() {
            @match (index == excerpt.marked, column) {
                (true, Some(column)) => span.differs { (with_a_mark(line, column)) "\n" },
                (is_marked, _) => span.differs[is_marked] { (printable(line)) "\n" },
            }
        }
        (omitted(excerpt.below, "below"))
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
    use serde_json::json;

    use super::*;

    fn shown(expected: &str, actual: &str) -> String {
        let test = json!({
            "name": "s::q::t", "question": "q", "status": "failed", "output": "",
            "failure": { "headline": "wrong result", "expected": expected, "actual": actual },
        });
        failure(&serde_json::from_value(test).unwrap()).into_string()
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
