//! Students' code, with numbered lines.

use maud::{Markup, html};
use xtask::verdict::{StepVerdict, TestResult};

use crate::export::wording::printable;

/// How many lines an excerpt shows before and after the highlighted one. A wrong result points at
/// the start of a function, so there are more after.
const BEFORE: usize = 2;
const AFTER: usize = 12;

/// All of `code`, with the lines `marked` highlighted. Lines count from 1.
pub fn listing(code: &str, marked: &[usize]) -> Markup {
    numbered((1..).zip(code.lines()), marked)
}

/// The lines around `line`, which is highlighted. The excerpt stops at the end of that block.
pub fn excerpt(code: &str, line: usize) -> Markup {
    let first = line.saturating_sub(BEFORE);
    let mut lines = Vec::new();
    let mut depth = 0;
    for (number, text) in (1..=line.saturating_add(AFTER)).zip(code.lines()) {
        if number >= first {
            lines.push((number, text));
        }
        let indent = text.len() - text.trim_start().len();
        if number == line {
            depth = indent;
        } else if number > line && indent <= depth && text.trim() == "}" {
            break;
        }
    }
    numbered(lines.into_iter(), &[line])
}

/// The lines of the step's file that its compile errors and failed tests point at.
pub fn marked_lines(step: &StepVerdict) -> Vec<usize> {
    // The location of a hidden test's failure would reveal what the test tries.
    let tests = step.tests().filter(|test| !test.is_hidden);
    let places = tests.filter_map(TestResult::failed_at).cloned();
    let places = places.chain(step.errors_at());
    let ours = places.filter(|at| at.file == step.file);
    ours.map(|at| at.line).collect()
}

fn numbered<'a>(lines: impl Iterator<Item = (usize, &'a str)>, marked: &[usize]) -> Markup {
    html! { pre.code { code { @for (number, line) in lines {
        @if marked.contains(&number) {
            mark data-line=(number) { (printable(line)) "\n" }
        } @else {
            span data-line=(number) { (printable(line)) "\n" }
        }
    } } } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_keeps_the_numbers_and_ends_with_the_block() {
        let code = "a\nb\nc\nfn f<T>() {\n    if x {\n    }\n}\nfn g() {}\n";
        let shown = excerpt(code, 4).into_string();
        assert!(shown.contains("<mark data-line=\"4\">fn f&lt;T&gt;() {\n</mark>"));
        let has = |number| shown.contains(&format!("data-line=\"{number}\""));
        assert_eq!(
            Vec::from_iter((1..=8).filter(|&n| has(n))),
            [2, 3, 4, 5, 6, 7]
        );
    }
}
