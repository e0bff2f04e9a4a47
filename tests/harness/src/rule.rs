//! Assertions that explain a failure by the rule of the game that was broken.

use std::fmt::{self, Debug, Display};
use std::ops::RangeInclusive;

#[cfg(feature = "assertions")]
use pretty_assertions::assert_eq;

use crate::protocol::{Event, Statement, Trace};
use crate::{journal, scene};

/// A rule of the game. State it before running the student's code, so that a panic or an
/// endless loop is explained by the same rule as a wrong value.
#[derive(Debug, Clone)]
pub struct Rule(pub(crate) Statement);

impl Rule {
    /// States a rule about `function`, written `name` or `Type::name`. A failure points at that
    /// function's line in the student's file. For a method that the student has yet to add, name
    /// the `Type` alone. For a type whose name the student chooses, write `impl Trait`.
    pub fn of(function: &str, text: &str) -> Self {
        Self::stated(Statement {
            function: function.to_string(),
            text: text.to_string(),
            given: None,
        })
    }

    /// A copy of this rule with a `situation`, which the report shows if the rule fails.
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
        // `Ok(())` only says that a part of the set-up succeeded, which is not worth showing.
        if scene::is_watched() && format!("{actual:?}") != "Ok(())" {
            scene::tell(|| Trace::Held(format!("{actual:?}")));
        }
    }

    /// Requires a value to be in a range: the fair way to test chance, or an amount of work.
    #[track_caller]
    pub fn within<T: PartialOrd + Display>(&self, actual: T, range: RangeInclusive<T>) {
        if !range.contains(&actual) {
            self.text(
                &actual,
                format!("from {} to {}", range.start(), range.end()),
            );
        }
        scene::tell(|| Trace::Held(actual.to_string()));
    }

    /// Requires two texts to be equal, and shows them as they are, line by line.
    #[track_caller]
    pub fn text(&self, actual: impl Display, expected: impl Display) {
        let (actual, expected) = (actual.to_string(), expected.to_string());
        if actual != expected {
            self.broken(actual.clone(), expected.clone());
        }
        assert_eq!(actual, expected, "{self}");
        scene::tell(|| Trace::Held(actual));
    }

    /// Requires two lists to have the same lines in the same order.
    #[track_caller]
    pub fn lines(&self, actual: &[impl AsRef<str>], expected: &[impl AsRef<str>]) {
        self.text(join(actual), join(expected));
    }

    fn stated(statement: Statement) -> Self {
        let rule = Self(statement);
        rule.record();
        scene::tell(|| Trace::Rule(rule.0.clone()));
        rule
    }

    fn record(&self) {
        journal::record(Event::Rule(self.0.clone()));
    }

    fn broken(&self, actual: String, expected: String) {
        // Record this rule again, because the test may have stated another since.
        self.record();
        journal::record(Event::Mismatch { expected, actual });
    }
}

impl Drop for Rule {
    fn drop(&mut self) {
        if std::thread::panicking() {
            journal::record(Event::Unwound);
        }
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

/// Joins `lines`, escaping any `\n` inside a line so that it cannot pass for two lines.
fn join(lines: &[impl AsRef<str>]) -> String {
    let ended = |line: &str| line.replace('\n', "\\n") + "\n";
    lines.iter().map(|line| ended(line.as_ref())).collect()
}
