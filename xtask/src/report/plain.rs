//! Writes a failure's rows as plain text, for JSON, JUnit and the platforms that take no HTML.

use user_text::tr;

use super::layout::{self, Label, Row, Value};
use super::wording;
use crate::verdict::{StepVerdict, TestResult};

/// `rows`, one under the other. Nothing is wrapped or left out.
fn text<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> String {
    Vec::from_iter(rows.into_iter().map(row)).join("\n")
}

/// Why `test` failed: a headline, then the rows whose labels are wanted.
pub fn test_message(test: &TestResult, is_wanted: impl Fn(Label) -> bool) -> String {
    let headline = test
        .failure()
        .map(|failure| wording::headline(&failure.cause));
    let shown = super::translate::test(test);
    let rows = layout::of_test(&shown).into_iter();
    let rows = rows.filter(|row| is_wanted(row.label)).map(row);
    Vec::from_iter(headline.into_iter().chain(rows)).join("\n")
}

/// Why a step does not pass, without the details of its tests.
pub fn step_message(verdict: &StepVerdict) -> String {
    match &verdict.fault {
        Some(fault) => text(layout::of_fault(fault, &verdict.file, &verdict.not_found)),
        None => {
            let reasons = layout::of_missing_names(&verdict.not_found);
            let lines = [wording::summary(verdict)].into_iter();
            Vec::from_iter(lines.chain(reasons.into_iter().map(row))).join("\n")
        }
    }
}

fn row(Row { label, value }: Row) -> String {
    let (text, is_block) = match value {
        Value::Prose(text) | Value::Page(text) => (text, false),
        Value::Place(at) => (at.to_string(), false),
        Value::Compared(excerpt) => (excerpt.whole.trim_end_matches('\n').into(), true),
        Value::Output(text) => (text.into(), true),
        Value::Errors(errors) => {
            let texts = Vec::from_iter(errors.iter().map(|error| error.text.as_str()));
            (texts.join("\n"), true)
        }
        Value::Wanted { item, flaw, .. } => (
            flaw.map_or(item.clone(), |flaw| format!("{item}\n  {flaw}")),
            true,
        ),
    };
    match (label, is_block) {
        (Label::None, _) => text,
        (_, true) => tr!("{label}:\n{text}", label = label.text(), text = text),
        (_, false) => tr!("{label}: {text}", label = label.text(), text = text),
    }
}
