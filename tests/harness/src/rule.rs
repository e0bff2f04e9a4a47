//! Assertions that speak of the game.

use std::fmt::{self, Debug, Display};
use std::ops::RangeInclusive;
use std::path::Path;

use pretty_assertions::assert_eq;

use crate::event::{Event, Statement};
use crate::journal;

/// A rule of the game. State it before running the student's code, so that a panic or an
/// endless loop is explained by the same rule as a wrong value.
#[derive(Debug, Clone)]
pub struct Rule(Statement);

impl Rule {
    /// States a rule about `function`, written `name` or `Type::name`. A failure points at
    /// that function's line in the student's file. For a method that the student has yet to add,
    /// name the `Type` alone.
    pub fn of(function: &str, text: &str) -> Self {
        Self::stated(Statement {
            function: function.to_string(),
            text: text.to_string(),
            given: None,
        })
    }

    /// The same rule, in a situation that the report describes.
    pub fn given(&self, situation: impl Display) -> Self {
        Self::stated(Statement {
            given: Some(situation.to_string()),
            ..self.0.clone()
        })
    }

    /// Requires two values to be equal, and shows them with `Debug` if they are not.
    #[track_caller]
    pub fn equal<T: PartialEq + Debug>(&self, actual: T, expected: T) {
        if actual != expected {
            self.broken(format!("{actual:?}"), format!("{expected:?}"));
        }
        assert_eq!(actual, expected, "{self}");
    }

    /// Requires a value to be in a range: the fair way to test chance, or an amount of work.
    #[track_caller]
    pub fn within<T: PartialOrd + Display>(&self, actual: T, range: RangeInclusive<T>) {
        if !range.contains(&actual) {
            self.text(actual, format!("from {} to {}", range.start(), range.end()));
        }
    }

    /// Requires two texts to be equal, and shows them as they are, line by line.
    #[track_caller]
    pub fn text(&self, actual: impl Display, expected: impl Display) {
        let (actual, expected) = (actual.to_string(), expected.to_string());
        if actual != expected {
            self.broken(actual.clone(), expected.clone());
        }
        assert_eq!(actual, expected, "{self}");
    }

    /// Requires two lists to have the same lines in the same order.
    #[track_caller]
    pub fn lines(&self, actual: &[impl AsRef<str>], expected: &[impl AsRef<str>]) {
        self.text(join(actual), join(expected));
    }

    /// For [`snapshot!`](crate::snapshot): tells the grader what `insta` is about to refuse.
    #[doc(hidden)]
    pub fn preview_snapshot(&self, test_file: &str, name: &str, actual: &str) {
        let Some(root) = std::env::var_os("INSTA_WORKSPACE_ROOT") else {
            return;
        };
        let test_file = Path::new(&root).join(test_file);
        let path = test_file.with_file_name(format!("snapshots/{name}.snap"));
        let stored = std::fs::read_to_string(path).unwrap_or_default();
        let stored = stored.replace("\r\n", "\n");
        if let Some((_header, expected)) = stored.split_once("\n---\n")
            && expected.trim_end() != actual.trim_end()
        {
            self.broken(actual.to_string(), expected.to_string());
        }
    }

    fn stated(statement: Statement) -> Self {
        journal::record(&Event::Rule(statement.clone()));
        Self(statement)
    }

    fn broken(&self, actual: String, expected: String) {
        // Stated again, because the test may have stated another rule since.
        journal::record(&Event::Rule(self.0.clone()));
        journal::record(&Event::Mismatch { expected, actual });
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.given {
            Some(given) => write!(f, "{} Given: {given}", self.0.text),
            None => write!(f, "{}", self.0.text),
        }
    }
}

/// A `\n` inside one line is spelled out, so that it cannot pass for two lines.
fn join(lines: &[impl AsRef<str>]) -> String {
    let ended = |line: &str| line.replace('\n', "\\n") + "\n";
    lines.iter().map(|line| ended(line.as_ref())).collect()
}

/// Requires a text to equal the file `snapshots/NAME.snap` beside the test:
/// `snapshot!(rule, "NAME", text)`.
#[macro_export]
macro_rules! snapshot {
    ($rule:expr, $name:expr, $actual:expr) => {{
        let (rule, name, actual) = (&$rule, $name.to_string(), $actual.to_string());
        rule.preview_snapshot(file!(), &name, &actual);
        // Without the module's name in it, one file serves every crate that runs the test.
        $crate::insta::with_settings!({
            prepend_module_to_snapshot => false,
            omit_expression => true,
            description => rule.to_string(),
        }, {
            $crate::insta::assert_snapshot!(name, actual);
        });
    }};
}
