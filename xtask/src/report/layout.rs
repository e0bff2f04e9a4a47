//! The one layout of a failure: a list of labelled rows. The terminal, HTML and plain text each have
//! a small writer of rows, so all three say the same things in the same order.

use user_text::tr;

use super::compare::{Comparison, Excerpt};
use super::compile_help::Help;
use super::{signatures, wording};
use crate::course::layout::BOOK_SOURCES;
use crate::toolchain::{Diagnostic, Location};
use crate::verdict::{Cause, Fault, NotFound, TestResult};

/// How many names that the compiler cannot find are explained.
const MOST_REASONS: usize = 3;

/// One part of a failure's explanation.
#[derive(Debug)]
pub struct Row<'a> {
    pub label: Label,
    pub value: Value<'a>,
}

/// What a row tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Rule,
    Given,
    Expected,
    Actual,
    Differs,
    What,
    ToDo,
    Printed,
    Where,
    Why,
    Help,
    Read,
    /// The row needs no label, and takes the full width.
    None,
}

#[derive(Debug)]
pub enum Value<'a> {
    /// Sentences, with code between backquotes.
    Prose(String),
    /// The expected or the actual value, whose spaces and line breaks matter.
    Compared(Excerpt<'a>),
    /// What the student's code printed.
    Output(&'a str),
    Place(&'a Location),
    /// The path of a page of the book.
    Page(String),
    Errors(&'a [Diagnostic]),
    /// An item of the stub that the student's file lacks or has changed.
    Wanted {
        item: String,
        flaw: Option<String>,
        at: Option<Location>,
    },
}

impl Label {
    pub fn text(self) -> String {
        match self {
            Self::Rule => tr!("rule"),
            Self::Given => tr!("given"),
            Self::Expected => tr!("expected"),
            Self::Actual => tr!("actual"),
            Self::Differs => tr!("differs"),
            Self::What => tr!("what"),
            Self::ToDo => tr!("to do"),
            Self::Printed => tr!("printed"),
            Self::Where => tr!("where"),
            Self::Why => tr!("why"),
            Self::Help => tr!("help"),
            Self::Read => tr!("read"),
            Self::None => String::new(),
        }
    }

    fn row(self, value: Value) -> Row {
        Row { label: self, value }
    }

    fn prose(self, text: impl Into<String>) -> Row<'static> {
        self.row(Value::Prose(text.into()))
    }
}

impl Row<'_> {
    /// Whether the row states the rule or its situation, and not what the code did.
    pub fn states_the_rule(&self) -> bool {
        matches!(self.label, Label::Rule | Label::Given)
    }
}

/// Why `test` failed. Empty if it did not.
pub fn of_test(test: &TestResult) -> Vec<Row<'_>> {
    let Some(failure) = test.failure() else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    if let Some(rule) = &test.rule {
        rows.push(Label::Rule.prose(&rule.text));
        rows.extend(rule.given.iter().map(|given| Label::Given.prose(given)));
    }
    if let Cause::Mismatch { expected, actual } = &failure.cause {
        rows.extend(of_mismatch(expected, actual));
    }
    let label = match failure.cause {
        Cause::NotWritten(_) => Label::ToDo,
        _ => Label::What,
    };
    rows.extend(wording::explanation(&failure.cause).map(|text| label.prose(text)));
    if !test.printed.is_empty() {
        rows.push(Label::Printed.row(Value::Output(&test.printed)));
    }
    if let Cause::Mismatch { expected, actual } = &failure.cause {
        let is_lacking =
            |line: &str| expected.lines().any(|l| l == line) && !actual.lines().any(|l| l == line);
        if (test.printed.lines()).any(|line| !line.trim().is_empty() && is_lacking(line)) {
            rows.push(Label::Why.prose(tr!(
                "`println!` writes to the terminal, and the tests do not read it. They read what \
                 your function returns, or gives to a parameter such as `out`."
            )));
        }
    }
    rows.extend((failure.at.iter()).map(|at| Label::Where.row(Value::Place(at))));
    rows
}

/// Both values around their first difference, and what that difference is.
pub fn of_mismatch<'a>(expected: &'a str, actual: &'a str) -> Vec<Row<'a>> {
    let comparison = Comparison::new(expected, actual);
    let mut rows = vec![
        Label::Expected.row(Value::Compared(comparison.expected)),
        Label::Actual.row(Value::Compared(comparison.actual)),
    ];
    rows.extend(comparison.difference.map(|text| Label::Differs.prose(text)));
    rows
}

/// Why the code of `file` could not run.
pub fn of_fault<'a>(fault: &'a Fault, file: &str, not_found: &[NotFound]) -> Vec<Row<'a>> {
    let mut rows = vec![Label::None.prose(wording::fault(fault, file))];
    rows.extend(of_missing_names(not_found));
    match fault {
        // A missing name has its own explanation, above.
        Fault::Errors(errors) if !not_found.is_empty() => {
            rows.push(Label::None.row(Value::Errors(errors)));
        }
        Fault::Errors(errors) => rows.extend(of_errors(errors)),
        Fault::Signatures(items) => rows.extend(items.iter().map(|wanted| {
            Label::None.row(Value::Wanted {
                item: signatures::wanted(&wanted.item),
                flaw: signatures::flaw(&wanted.flaw, items),
                at: wanted.line.map(|line| Location::new(file, line)),
            })
        })),
        _ => {}
    }
    rows
}

/// The compiler's messages, with help on the first. The others may only follow from that one.
pub fn of_errors(errors: &[Diagnostic]) -> Vec<Row<'_>> {
    let Some(first) = errors.first() else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    if let Some(item) = &first.wanted_signature {
        let flaw = Some(tr!(
            "The tests need this signature, and yours is different. Write it first: the error \
             below may come from that."
        ));
        rows.push(Label::None.row(Value::Wanted {
            item: item.clone(),
            flaw,
            at: None,
        }));
    }
    let (first, others) = errors.split_at(1);
    rows.push(Label::None.row(Value::Errors(first)));
    rows.extend(help_on(&first[0]));
    rows.extend((!others.is_empty()).then(|| Label::None.row(Value::Errors(others))));
    rows
}

/// What to do about `error`, and the page that teaches it. Empty if there is no help for it.
pub fn help_on(error: &Diagnostic) -> Vec<Row<'static>> {
    match Help::for_error(error).filter(|_| error.wanted_signature.is_none()) {
        Some(Help { help, page, .. }) => vec![
            Label::Help.prose(user_text::translated(help)),
            Label::Read.row(Value::Page(format!("{BOOK_SOURCES}/{page}"))),
        ],
        None => Vec::new(),
    }
}

/// One compile error in brief: its first line, and its place.
pub fn of_error(error: &Diagnostic) -> Vec<Row<'_>> {
    let mut rows = vec![Label::What.prose(error.headline())];
    rows.extend((error.at.iter()).map(|at| Label::Where.row(Value::Place(at))));
    rows
}

/// Why the compiler cannot find some names.
pub fn of_missing_names(not_found: &[NotFound]) -> Vec<Row<'static>> {
    let first = not_found.iter().take(MOST_REASONS);
    first
        .map(|found| Label::Why.prose(wording::not_found(found)))
        .collect()
}
